import { Event, InitializedEvent, OutputEvent, Response, TerminatedEvent } from '@vscode/debugadapter';
import { ProtocolServer } from '@vscode/debugadapter/lib/protocol.js';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { execa } from 'execa';
import { functions } from '../delve/breakpoints.ts';
import { Inspector } from '../delve/inspector.ts';
import { readLaunch, type Launch, type LaunchArguments } from '../session/launch-arguments.ts';
import { Session, type Terminal } from '../session/session.ts';
import type { Client } from './client.ts';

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
  exceptionBreakpointFilters: [{ filter: 'panic', label: 'Panics and fatal errors', default: true }],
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
  private readonly session = new Session(this.client);
  private readonly inspector = new Inspector(this.session.debug);
  private hasTerminal = false;
  private configured = false;
  private launched?: { launch: Launch; terminal: Terminal };
  private ending?: Promise<void>;

  private readonly handlers: Record<string, (args: never) => unknown> = {
    initialize: (args: DebugProtocol.InitializeRequestArguments) => {
      this.hasTerminal = !!args.supportsRunInTerminalRequest;
      return capabilities;
    },
    launch: async (args: LaunchArguments) => {
      const launch = readLaunch(args);
      this.launched = { launch, terminal: await this.session.start(launch) };
    },
    configurationDone: () => void (this.configured = true),
    restart: () => this.session.restart(),
    disconnect: () => this.end(),
    terminate: () => this.end(),
    setBreakpoints: async ({ source, breakpoints = [] }: DebugProtocol.SetBreakpointsArguments) => {
      if (!source.path) throw new Error('Breakpoints need a file with a path.');
      return { breakpoints: await this.session.debug.breakpoints.set(source.path, breakpoints) };
    },
    setFunctionBreakpoints: async ({ breakpoints }: DebugProtocol.SetFunctionBreakpointsArguments) => ({
      breakpoints: await this.session.debug.breakpoints.set(functions, breakpoints),
    }),
    setExceptionBreakpoints: ({ filters }: DebugProtocol.SetExceptionBreakpointsArguments) => {
      // Delve's own names are taken too.
      this.session.debug.stopsOnPanic = filters.some((filter) => /panic|fatal/.test(filter));
    },
    threads: async () => ({ threads: await this.session.debug.threads() }),
    pause: () => this.session.debug.pause(),
    continue: (args) => this.session.debug.resume('continue', args),
    next: (args) => this.session.debug.resume('next', args),
    stepIn: (args) => this.session.debug.resume('stepIn', args),
    stepOut: (args) => this.session.debug.resume('stepOut', args),
    stackTrace: (args) => this.inspector.stackTrace(args),
    scopes: (args) => this.inspector.scopes(args),
    variables: (args) => this.inspector.variables(args),
    setVariable: (args) => this.inspector.setVariable(args),
    evaluate: (args) => this.inspector.evaluate(args),
    exceptionInfo: (args) => this.inspector.exceptionInfo(args),
  };

  constructor(private readonly exit: () => void) {
    super();
  }

  end(): Promise<void> {
    return (this.ending ??= this.session.end());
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
      const showUser = loudRequests.has(command) && !this.ending;
      Object.assign(response, {
        success: false,
        message,
        body: { error: { id: 1, format: '{_text}', variables: { _text: message }, showUser } },
      });
    }
    this.sendResponse(response);

    if (command === 'initialize') this.sendEvent(new InitializedEvent());
    else if (command === 'disconnect') this.exit();
    else if (command === 'terminate' || (command === 'launch' && !response.success)) {
      await this.end();
      this.sendEvent(new TerminatedEvent());
    } else if (response.success && /^(?:launch|configurationDone|restart)$/.test(command)) this.announce();
  }

  private announce(): void {
    if (!this.configured || !this.launched || this.ending) return;
    const { launch, terminal } = this.launched;
    this.client.notify('terradelve/ready', terminal.ready);
    if (!launch.command?.length || launch.ownTerminal) return;

    const { env, cwd } = terminal.ready;
    if (this.hasTerminal) {
      const args = [terminal.program, ...launch.command];
      this.sendRequest(
        'runInTerminal',
        { kind: 'integrated', title: 'Terradelve', cwd, args, env },
        0,
        undefined as never,
      );
      return;
    }
    // With no input, `apply` stops at its question.
    const child = execa(terminal.program, launch.command, {
      cwd,
      env,
      stdin: 'ignore',
      buffer: false,
      reject: false,
      cleanup: false,
    });
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => this.client.print(text, stream));
    }
  }
}
