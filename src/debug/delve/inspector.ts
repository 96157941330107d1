import type { DebugProtocol } from '@vscode/debugprotocol';
import { isOwnFile } from '../../provider/go/own-modules.ts';
import type { Debuggee } from './debuggee.ts';
import type { Debugger } from './debugger.ts';

const deepestStack = 200;

/** A panic is reported from inside the runtime: this puts the provider's own line in focus. */
function focusOnOwnCode(frames: DebugProtocol.StackFrame[], { target }: Debuggee): DebugProtocol.StackFrame[] {
  const outsideRuntime = frames.findIndex(({ name }) => !/^(?:runtime\.|internal\/runtime\/|panic$)/.test(name));
  const rest = frames.slice(Math.max(outsideRuntime, 0));
  const own = rest.findIndex(({ source }) => isOwnFile(target.modules, source?.path ?? ''));
  return rest.map((frame, index) =>
    index < own
      ? {
          ...frame,
          presentationHint: 'subtle',
          source: frame.source && { ...frame.source, presentationHint: 'deemphasize' },
        }
      : frame,
  );
}

/** Answers the client's questions about a paused process. */
export class Inspector {
  constructor(private readonly processes: Debugger) {}

  async stackTrace(args: DebugProtocol.StackTraceArguments): Promise<DebugProtocol.StackTraceResponse['body']> {
    const [process, threadId] = this.processes.unwrap(args.threadId);
    const panicked = process.stop?.reason === 'exception' && process.stop.threadId === threadId;
    const { stackFrames } = await process.delve.request('stackTrace', { threadId, levels: deepestStack });
    const frames = (panicked ? focusOnOwnCode(stackFrames, process) : stackFrames).map((frame) => ({
      ...frame,
      id: this.processes.wrap(process, frame.id),
    }));
    const { startFrame = 0, levels } = args;
    return {
      stackFrames: frames.slice(startFrame, levels ? startFrame + levels : undefined),
      totalFrames: frames.length,
    };
  }

  async scopes(args: DebugProtocol.ScopesArguments): Promise<DebugProtocol.ScopesResponse['body']> {
    const [process, frameId] = this.processes.unwrap(args.frameId);
    const { scopes } = await process.delve.request('scopes', { frameId });
    return { scopes: scopes.map((scope) => this.wrapped(process, scope)) };
  }

  async variables(args: DebugProtocol.VariablesArguments): Promise<DebugProtocol.VariablesResponse['body']> {
    const [process, variablesReference] = this.processes.unwrap(args.variablesReference);
    const { variables } = await process.delve.request('variables', { ...args, variablesReference });
    return { variables: variables.map((variable) => this.wrapped(process, variable)) };
  }

  async setVariable(args: DebugProtocol.SetVariableArguments): Promise<DebugProtocol.SetVariableResponse['body']> {
    const [process, variablesReference] = this.processes.unwrap(args.variablesReference);
    return this.wrapped(process, await process.delve.request('setVariable', { ...args, variablesReference }));
  }

  async evaluate(args: DebugProtocol.EvaluateArguments): Promise<DebugProtocol.EvaluateResponse['body']> {
    const [process, frameId] = this.processes.unwrap(args.frameId);
    return this.wrapped(process, await process.delve.request('evaluate', { ...args, frameId }));
  }

  exceptionInfo(args: DebugProtocol.ExceptionInfoArguments): Promise<DebugProtocol.ExceptionInfoResponse['body']> {
    const [process, threadId] = this.processes.unwrap(args.threadId);
    return process.delve.request('exceptionInfo', { threadId });
  }

  private wrapped<T extends { variablesReference?: number }>(process: Debuggee, item: T): T {
    return {
      ...item,
      variablesReference: this.processes.wrap(process, item.variablesReference ?? 0),
      memoryReference: undefined,
    };
  }
}
