import type { DebugProtocol } from '@vscode/debugprotocol';
import type { Debuggee } from '../delve/debuggee.ts';
import type { Call } from './call.ts';

const openCalls = new WeakMap<Debuggee, Map<number, Call>>();

/** The calls that a process is serving, by their HTTP/2 stream's id. */
export function callsIn(process: Debuggee): Map<number, Call> {
  if (!openCalls.has(process)) openCalls.set(process, new Map());
  return openCalls.get(process)!;
}

const furthestAncestor = 5;

/**
 * The call that a goroutine of a paused process works for. gRPC gives each call a goroutine, whose outermost frames
 * hold the stream. One that a handler started is traced through its parents.
 */
export async function callAt(process: Debuggee, goroutine: number): Promise<Call | undefined> {
  const calls = callsIn(process);
  const numberIn = (frame: DebugProtocol.StackFrame, expression: string): Promise<number> =>
    process.delve.request('evaluate', { expression, frameId: frame.id, context: 'watch' }).then(
      ({ result }) => parseInt(result),
      () => NaN,
    );
  for (let hops = 0; calls.size && goroutine && hops <= furthestAncestor; hops++) {
    const frames = await process.frames(goroutine).catch(() => []);
    const serving = frames.filter(({ name }) => /grpc\.\(\*Server\)\.(?:process\w+RPC|handleStream)$/.test(name));
    for (const frame of serving) {
      const stream = await numberIn(frame, 'stream.id');
      if (stream) return calls.get(stream);
    }
    if (serving.length) return calls.size === 1 ? [...calls.values()][0] : undefined;
    goroutine = frames[0] ? await numberIn(frames[0], 'runtime.curg.parentGoid') : 0;
  }
}
