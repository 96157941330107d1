import type { DebugProtocol } from '@vscode/debugprotocol';
import { instancesFor } from '../blocks/matching.ts';
import { callAt } from '../calls/locate.ts';
import type { Debuggee, Stop } from '../delve/debuggee.ts';
import type { Debugger } from '../delve/debugger.ts';
import { callNodes, type Node } from './nodes.ts';
import { cutStringIn, readable, wholeString, type Surroundings } from './readable.ts';
import { blockFrameIndex, blockFrames, focusOnOwnCode } from './stack.ts';

/** What an id that the client holds stands for: a frame, one of Delve's variables, or rows of our own. */
interface Handle {
  around: Surroundings;
  isGoFrame?: boolean;
  reference?: number;
  children?: Node['children'];
}

/** Answers the client's questions about a paused process. */
export class Inspector {
  /** Ids last as long as their stop. */
  private readonly handles = new WeakMap<Stop, Handle[]>();

  constructor(private readonly debug: Debugger) {}

  async stackTrace(args: DebugProtocol.StackTraceArguments): Promise<DebugProtocol.StackTraceResponse['body']> {
    const [process, threadId] = this.debug.unwrap(args.threadId);
    const stop = process.stop!;
    const here = stop.threadId === threadId ? stop : undefined;
    // After a call, its goroutine is gone.
    let frames = here?.after ? [] : await process.frames(threadId);
    if (here?.reason === 'exception') frames = focusOnOwnCode(frames, process);
    const call = here?.after ?? (await callAt(process, threadId));
    const secrets = call?.secrets ?? [];
    const idOf = (frameId = 0, isGoFrame = false): number =>
      this.add(process, { around: { delve: process.delve, frameId, call, secrets }, isGoFrame });

    const blocks = call ? blockFrames(here?.block?.instances ?? instancesFor(call), call) : [];
    if (call && !frames.length && !blocks.length) blocks.push({ name: call.operation, line: 0, column: 0 });
    const all = frames
      .map((frame) => ({ ...frame, id: idOf(frame.id, true) }))
      .toSpliced(
        blockFrameIndex(frames, process),
        0,
        ...blocks.map((frame) => ({ ...frame, id: idOf(frames[0]?.id) })),
      );
    const { startFrame = 0, levels } = args;
    return { stackFrames: all.slice(startFrame, levels ? startFrame + levels : undefined), totalFrames: all.length };
  }

  async scopes({ frameId }: DebugProtocol.ScopesArguments): Promise<DebugProtocol.ScopesResponse['body']> {
    const [process, { around, isGoFrame }] = this.find(frameId);
    const { call } = around;
    const own = isGoFrame ? (await process.delve.request('scopes', { frameId: around.frameId })).scopes : [];
    const scopes = own.map((scope) => ({
      ...scope,
      variablesReference: this.add(process, { around, reference: scope.variablesReference }),
    }));
    if (call)
      scopes.push({
        name: 'Terraform',
        expensive: false,
        variablesReference: this.add(process, { around, children: () => callNodes(call) }),
      });
    return { scopes };
  }

  async variables(args: DebugProtocol.VariablesArguments): Promise<DebugProtocol.VariablesResponse['body']> {
    const [process, { around, reference, children }] = this.find(args.variablesReference);
    const nodes = await (children?.() ?? childrenInDelve(around, { ...args, variablesReference: reference ?? 0 }));
    return { variables: nodes.map((node) => this.shown(process, around, node)) };
  }

  async setVariable(args: DebugProtocol.SetVariableArguments): Promise<DebugProtocol.SetVariableResponse['body']> {
    const [process, { around, reference }] = this.find(args.variablesReference);
    if (!reference) throw new Error('This value is only shown here. Change the Go variable that holds it.');
    const body = await process.delve.request('setVariable', { ...args, variablesReference: reference });
    return this.shown(process, around, { name: args.name, ...body });
  }

  async evaluate(args: DebugProtocol.EvaluateArguments): Promise<DebugProtocol.EvaluateResponse['body']> {
    const [process] = this.debug.unwrap(args.frameId);
    const around = args.frameId ? this.find(args.frameId)[1].around : { delve: process.delve, frameId: 0, secrets: [] };
    const { result, ...rest } = await evaluateInDelve(around, args);
    const variable = { ...rest, name: '', value: result, evaluateName: args.expression };
    let node: Node = variable;
    if (args.context === 'clipboard' || args.context === 'variables') {
      const cut = cutStringIn(variable);
      if (cut) node = { ...variable, value: JSON.stringify(await wholeString(around, cut)) };
    } else {
      // What the user asks for by name in the console is not masked.
      node = await readable(variable, args.context === 'repl' ? { ...around, secrets: [] } : around);
    }
    const { value, ...shown } = this.shown(process, around, node);
    return { ...shown, result: value };
  }

  async exceptionInfo(
    args: DebugProtocol.ExceptionInfoArguments,
  ): Promise<DebugProtocol.ExceptionInfoResponse['body']> {
    const [{ stop, delve }, threadId] = this.debug.unwrap(args.threadId);
    if (stop?.after) return { exceptionId: stop.description ?? '', description: stop.text, breakMode: 'always' };
    return delve.request('exceptionInfo', { threadId });
  }

  private shown(process: Debuggee, around: Surroundings, { children, ...node }: Node): DebugProtocol.Variable {
    const reference = node.variablesReference;
    const variablesReference =
      children || reference ? this.add(process, children ? { around, children } : { around, reference }) : 0;
    const paging = children ? { indexedVariables: undefined, namedVariables: undefined } : {};
    return { ...node, ...paging, variablesReference, memoryReference: undefined };
  }

  private add(process: Debuggee, handle: Handle): number {
    const { stop } = process;
    if (!stop) throw new Error('The provider is not paused.');
    if (!this.handles.has(stop)) this.handles.set(stop, []);
    return this.debug.wrap(process, this.handles.get(stop)!.push(handle));
  }

  private find(id: number): [Debuggee, Handle] {
    const [process, index] = this.debug.unwrap(id);
    const handle = this.handles.get(process.stop!)?.[index - 1];
    if (!handle) throw new Error('That frame or variable belongs to an earlier stop.');
    return [process, handle];
  }
}

async function evaluateInDelve(
  { delve, frameId }: Surroundings,
  args: DebugProtocol.EvaluateArguments,
): Promise<DebugProtocol.EvaluateResponse['body']> {
  // Delve cannot read an interface in a register, as on a `func` line, until it has read one in memory at this stop.
  await delve.request('evaluate', { expression: 'io.EOF', frameId, context: 'watch' }).catch(() => {});
  return delve.request('evaluate', { ...args, frameId });
}

async function childrenInDelve(around: Surroundings, args: DebugProtocol.VariablesArguments): Promise<Node[]> {
  const { variables } = await around.delve.request('variables', args);
  return Promise.all(variables.map((variable) => readable(variable, around)));
}
