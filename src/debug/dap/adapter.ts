import { Event, InitializedEvent, OutputEvent, Response, TerminatedEvent } from '@vscode/debugadapter';
import { ProtocolServer } from '@vscode/debugadapter/lib/protocol.js';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { BuildFailure } from '../../provider/go/compile-errors.ts';
import { requireConfirmation } from '../calls/replay.ts';
import { createInstruments } from '../session/instruments.ts';
import type { LaunchArguments } from '../session/launch-arguments.ts';
import { ProviderSession, type Terminal } from '../session/provider-session.ts';
import type { Client } from './client.ts';
import { Lifecycle } from './lifecycle.ts';
import type { CustomRequests } from './protocol.ts';
import { instrumentRequests, type Handlers } from './requests.ts';

const capabilities: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsFunctionBreakpoints: true,
  supportsLogPoints: true,
  supportsEvaluateForHovers: true,
  supportsClipboardContext: true,
  supportsSetVariable: true,
  supportsExceptionInfoRequest: true,
  supportsRestartRequest: true,
  exceptionBreakpointFilters: [
    { filter: 'panic', label: 'Panics and fatal errors', default: true },
    {
      filter: 'inconsistency',
      label: 'Inconsistent plans and results',
      description: 'A planned value differs from the configuration, or an applied value from the plan.',
    },
    { filter: 'error', label: 'Error diagnostics', description: 'The provider answers a call with an error.' },
  ],
};

/** Requests whose failure the editor should show by itself. */
const loudRequests = new Set(['launch', 'restart', 'attach', 'pause']);

/** The Debug Adapter Protocol, on behalf of one session. */
export class Adapter extends ProtocolServer {
  private readonly client: Client = {
    send: (event) => this.sendEvent(event),
    notify: (name, body) => this.sendEvent(new Event(name, body)),
    say: (line, category = 'console') => this.sendEvent(new OutputEvent(`${line}\n`, category)),
    print: (text, stream) => this.sendEvent(new OutputEvent(text, stream)),
  };
  private readonly instruments = createInstruments(this.client);
  private readonly lifecycle = new Lifecycle(this.instruments);

  private readonly handlers: Handlers = {
    initialize: (args: DebugProtocol.InitializeRequestArguments) => {
      if (args.linesStartAt1 === false || args.columnsStartAt1 === false || args.pathFormat === 'uri')
        throw new Error('Like Delve, Terradelve needs a client that counts lines and columns from 1, and sends paths.');
      if (args.supportsRunInTerminalRequest) this.lifecycle.runInTerminal = this.runInTerminal.bind(this);
      return capabilities;
    },
    launch: (args: LaunchArguments) => this.lifecycle.launch(args),
    configurationDone: () => void (this.lifecycle.isConfigured = true),
    restart: (args: { arguments?: LaunchArguments }) => this.lifecycle.restart(args.arguments),
    disconnect: () => this.end(),
    terminate: () => this.end(),
    'terradelve/replay': async ({ id, confirm }: CustomRequests['terradelve/replay'][0]) => {
      const call = this.instruments.timeline.get(id);
      requireConfirmation(call, confirm);
      const { session } = this.lifecycle;
      if (session instanceof ProviderSession) await session.replay(call);
    },
    ...instrumentRequests(this.instruments, () => this.lifecycle.started),
  };

  constructor(private readonly exit: () => void) {
    super();
  }

  end(): Promise<void> {
    return this.lifecycle.end();
  }

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    void this.answer(request);
  }

  private async answer(request: DebugProtocol.Request): Promise<void> {
    const { command } = request;
    const response: DebugProtocol.Response = new Response(request);
    try {
      if (!Object.hasOwn(this.handlers, command))
        throw new Error(`Terradelve does not support the "${command}" request.`);
      response.body = await this.handlers[command]!((request.arguments ?? {}) as never);
    } catch (error) {
      const { message } = error as Error;
      // A format's braces name variables, so the text goes in as one.
      const showUser = loudRequests.has(command) && !this.lifecycle.ending && !this.isInProblems(error);
      Object.assign(response, {
        success: false,
        message,
        body: { error: { id: 1, format: '{_text}', variables: { _text: message }, showUser } },
      });
    }
    this.sendResponse(response);

    if (command === 'initialize' && response.success) this.sendEvent(new InitializedEvent());
    else if (command === 'disconnect') this.exit();
    else if (command === 'terminate' || (command === 'launch' && !response.success)) {
      await this.end();
      this.sendEvent(new TerminatedEvent());
    } else if (response.success && /^(?:launch|configurationDone|restart)$/.test(command))
      await this.lifecycle.startIfReady();
  }

  /** Our extension lists compile errors. VS Code's dialog would only send the user to launch.json. */
  private isInProblems(error: unknown): boolean {
    return !!this.lifecycle.session?.launch.ownTerminal && error instanceof BuildFailure && error.errors.length > 0;
  }

  private runInTerminal({ program, ready }: Terminal, command: string[]): void {
    const request = { kind: 'integrated', title: 'Terradelve', ...ready, args: [program, ...command] };
    this.sendRequest('runInTerminal', request, 0, undefined as never);
  }
}
