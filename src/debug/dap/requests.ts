import type { DebugProtocol } from '@vscode/debugprotocol';
import { isConfigFile } from '../blocks/breakpoints.ts';
import { functions } from '../delve/breakpoints.ts';
import { Inspector } from '../inspection/inspector.ts';
import type { Instruments } from '../session/instruments.ts';
import type { CustomRequests } from './protocol.ts';

export type Handlers = Record<string, (args: never) => unknown>;

/** The requests that set breakpoints, and that steer or look into processes. `started` gives the launch, if one is under way. */
export function instrumentRequests(
  { debug, blocks, stops, timeline }: Instruments,
  started: () => Promise<void> | undefined,
): Handlers {
  const inspector = new Inspector(debug);
  return {
    setBreakpoints: async ({ source: { path }, breakpoints = [] }: DebugProtocol.SetBreakpointsArguments) => {
      if (!path) throw new Error('Breakpoints need a file with a path.');
      if (!isConfigFile(path)) return { breakpoints: await debug.breakpoints.set(path, breakpoints) };
      await started()?.catch(() => {}); // It tells whose blocks these are.
      return { breakpoints: await blocks.set(path, breakpoints) };
    },
    setFunctionBreakpoints: async ({ breakpoints }: DebugProtocol.SetFunctionBreakpointsArguments) => ({
      breakpoints: await debug.breakpoints.set(functions, breakpoints),
    }),
    setExceptionBreakpoints: ({ filters }: DebugProtocol.SetExceptionBreakpointsArguments) => {
      debug.stopsOnPanic = filters.some((filter) => /panic|fatal/.test(filter)); // Delve's own names are taken too.
      stops.severities = new Set(filters.filter((filter) => filter === 'error' || filter === 'inconsistency'));
    },
    threads: async () => ({ threads: await debug.threads() }),
    pause: () => debug.pause(),
    continue: (args) => debug.resume('continue', args),
    next: (args) => debug.resume('next', args),
    stepIn: (args) => debug.resume('stepIn', args),
    stepOut: (args) => debug.resume('stepOut', args),
    stackTrace: (args) => inspector.stackTrace(args),
    scopes: (args) => inspector.scopes(args),
    variables: (args) => inspector.variables(args),
    setVariable: (args) => inspector.setVariable(args),
    evaluate: (args) => inspector.evaluate(args),
    exceptionInfo: (args) => inspector.exceptionInfo(args),
    'terradelve/resources': ({ ids }: CustomRequests['terradelve/resources'][0]) => ({
      resources: timeline.resources(ids),
    }),
    'terradelve/call': ({ id }: CustomRequests['terradelve/call'][0]) => timeline.detail(id),
  };
}
