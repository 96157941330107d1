import type { Socket } from 'node:net';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { StreamMessageReader, StreamMessageWriter, type Message } from 'vscode-jsonrpc/node.js';

/** The replies that we read. */
interface Bodies {
  setBreakpoints: DebugProtocol.SetBreakpointsResponse['body'];
  setFunctionBreakpoints: DebugProtocol.SetFunctionBreakpointsResponse['body'];
  threads: DebugProtocol.ThreadsResponse['body'];
  stackTrace: DebugProtocol.StackTraceResponse['body'];
  scopes: DebugProtocol.ScopesResponse['body'];
  variables: DebugProtocol.VariablesResponse['body'];
  evaluate: DebugProtocol.EvaluateResponse['body'];
  setVariable: DebugProtocol.SetVariableResponse['body'];
  exceptionInfo: DebugProtocol.ExceptionInfoResponse['body'];
}

type Body<Command> = Command extends keyof Bodies ? Bodies[Command] : unknown;

/** A DAP client for one Delve. No request has a time limit. DAP frames its messages as JSON-RPC does. */
export class DelveConnection {
  private readonly writer: StreamMessageWriter;
  private readonly pending = new Map<number, (response: Partial<DebugProtocol.ErrorResponse>) => void>();
  private sequence = 0;

  constructor(
    private readonly socket: Socket,
    onEvent: (event: DebugProtocol.Event) => void,
  ) {
    this.writer = new StreamMessageWriter(socket);
    const reader = new StreamMessageReader(socket);
    reader.partialMessageTimeout = 0;
    reader.listen((received) => {
      const message = received as unknown as DebugProtocol.Event & DebugProtocol.ErrorResponse;
      if (message.type === 'event') return onEvent(message);
      this.pending.get(message.request_seq)?.(message);
      this.pending.delete(message.request_seq);
    });
    socket.on('close', () => this.pending.forEach((settle) => settle({})));
  }

  request<Command extends string>(command: Command, args: object = {}): Promise<Body<Command>> {
    return new Promise((resolve, reject) => {
      const settle = ({ success, body, message }: Partial<DebugProtocol.ErrorResponse>): void => {
        if (success) resolve(body as Body<Command>);
        else reject(new Error(body?.error?.format ?? message ?? 'The provider process has ended.'));
      };
      const seq = ++this.sequence;
      this.pending.set(seq, settle);
      this.writer
        .write({ seq, type: 'request', command, arguments: args } as unknown as Message)
        .catch(() => settle({}));
    });
  }

  /** Delve then kills its target and exits. */
  close(): void {
    this.socket.destroy();
  }
}
