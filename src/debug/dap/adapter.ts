import { Event, InitializedEvent, OutputEvent, Response, TerminatedEvent } from '@vscode/debugadapter';
import { ProtocolServer } from '@vscode/debugadapter/lib/protocol.js';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { BuildFailure } from '../../provider/go/compile-errors.ts';
import { requireConfirmation } from '../calls/replay.ts';
import { createInstruments } from '../session/instruments.ts';
import { readLaunch, requireUnchanged, type LaunchArguments } from '../session/launch-arguments.ts';
import { ProviderSession } from '../session/provider-session.ts';
import type { Session } from '../session/session.ts';
import { TestSession } from '../session/test-session.ts';
import type { Client } from './client.ts';
import { runInConsole } from './console-command.ts';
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
  private session?: Session;
  private hasTerminal = false;
  private configured = false;
  private given: LaunchArguments = {};
  private started?: Promise<void>;
  /** The latest restart. They run in turn, and only the last starts the test or the command. */
  private restarted?: Promise<void>;
  private restartsUnderWay = 0;
  private isLaunched = false;
  private ending?: Promise<void>;

  private readonly handlers: Handlers = {
    initialize: (args: DebugProtocol.InitializeRequestArguments) => {
      if (args.linesStartAt1 === false || args.columnsStartAt1 === false || args.pathFormat === 'uri')
        throw new Error('Like Delve, Terradelve needs a client that counts lines and columns from 1, and sends paths.');
      this.hasTerminal = !!args.supportsRunInTerminalRequest;
      return capabilities;
    },
    launch: async (args: LaunchArguments) => {
      const launch = readLaunch((this.given = args));
      if (launch.noDebug) this.instruments.debug.stopsOnPanic = false;
      this.session = new (launch.test ? TestSession : ProviderSession)(launch, this.instruments);
      await (this.started = this.session.start());
      this.isLaunched = true;
    },
    configurationDone: () => void (this.configured = true),
    restart: (args: { arguments?: LaunchArguments }) => this.restart(args.arguments ?? {}),
    disconnect: () => this.end(),
    terminate: () => this.end(),
    'terradelve/replay': async ({ id, confirm }: CustomRequests['terradelve/replay'][0]) => {
      const call = this.instruments.timeline.get(id);
      requireConfirmation(call, confirm);
      if (this.session instanceof ProviderSession) await this.session.replay(call);
    },
    ...instrumentRequests(this.instruments, () => this.started),
  };

  constructor(private readonly exit: () => void) {
    super();
  }

  end(): Promise<void> {
    return (this.ending ??= this.session?.end() ?? Promise.resolve());
  }

  private async restart(latest: LaunchArguments): Promise<void> {
    const { session, started } = this;
    if (!session) return;
    requireUnchanged(session.launch, Object.keys(latest).length ? latest : this.given);
    this.restartsUnderWay++;
    this.restarted = Promise.all([started, this.restarted?.catch(() => {})]).then(() => session.restart());
    await this.restarted.finally(() => this.restartsUnderWay--);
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
      const showUser = loudRequests.has(command) && !this.ending && !this.isInProblems(error);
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
    } else if (response.success && /^(?:launch|configurationDone|restart)$/.test(command)) await this.announce();
  }

  /** Our extension lists compile errors. VS Code's dialog would only send the user to launch.json. */
  private isInProblems(error: unknown): boolean {
    return !!this.session?.launch.ownTerminal && error instanceof BuildFailure && error.errors.length > 0;
  }

  private async announce(): Promise<void> {
    const { session, restarted } = this;
    if (!this.configured || !this.isLaunched || this.ending || this.restartsUnderWay) return;
    if (session instanceof TestSession) return void session.run();
    const { launch, terminal, cleared } = session as ProviderSession;
    if (!terminal) return;
    this.client.notify('terradelve/ready', terminal.ready);
    if (!launch.command?.length || launch.ownTerminal) return;
    await cleared;
    if (this.restarted !== restarted || this.ending !== undefined) return;

    if (this.hasTerminal) {
      const { env, cwd } = terminal.ready;
      const args = [terminal.program, ...launch.command];
      this.sendRequest(
        'runInTerminal',
        { kind: 'integrated', title: 'Terradelve', cwd, args, env },
        0,
        undefined as never,
      );
    } else runInConsole(terminal, launch.command, this.client.print);
  }
}
