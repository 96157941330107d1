import { execa } from 'execa';
import type { Instruments } from '../session/instruments.ts';
import { readLaunch, requireUnchanged, type LaunchArguments } from '../session/launch-arguments.ts';
import { ProviderSession, type Terminal } from '../session/provider-session.ts';
import type { Session } from '../session/session.ts';
import { TestSession } from '../session/test-session.ts';

/** Launches, restarts and ends the session, and starts its test or `command` when all is ready. */
export class Lifecycle {
  session?: Session;
  /** The launch, once it has been asked for. */
  started?: Promise<void>;
  ending?: Promise<void>;
  /** The client has set its breakpoints. */
  isConfigured = false;
  /** Absent when the client has no terminal. */
  runInTerminal?: (terminal: Terminal, command: string[]) => void;
  private given: LaunchArguments = {};
  private isLaunched = false;
  /** The latest restart. They run in turn, and only the last starts anything. */
  private restarted?: Promise<void>;
  private restartsUnderWay = 0;

  constructor(private readonly instruments: Instruments) {}

  async launch(given: LaunchArguments): Promise<void> {
    const launch = readLaunch((this.given = given));
    if (launch.noDebug) this.instruments.debug.stopsOnPanic = false;
    this.session = new (launch.test ? TestSession : ProviderSession)(launch, this.instruments);
    await (this.started = this.session.start());
    this.isLaunched = true;
  }

  async restart(latest: LaunchArguments = {}): Promise<void> {
    const { session, started } = this;
    if (!session) return;
    requireUnchanged(session.launch, Object.keys(latest).length ? latest : this.given);
    this.restartsUnderWay++;
    this.restarted = Promise.all([started, this.restarted?.catch(() => {})]).then(() => session.restart());
    await this.restarted.finally(() => this.restartsUnderWay--);
  }

  end(): Promise<void> {
    return (this.ending ??= this.session?.end() ?? Promise.resolve());
  }

  /** Call after each response that may have been the last one awaited. */
  async startIfReady(): Promise<void> {
    const { session, restarted } = this;
    if (!this.isConfigured || !this.isLaunched || this.ending || this.restartsUnderWay) return;
    if (session instanceof TestSession) return session.run();
    const { launch, terminal, cleared } = session as ProviderSession;
    if (!terminal) return;
    this.instruments.client.notify('terradelve/ready', terminal.ready);
    if (!launch.command?.length || launch.ownTerminal) return;
    await cleared;
    if (this.restarted !== restarted || this.ending !== undefined) return;
    if (this.runInTerminal) this.runInTerminal(terminal, launch.command);
    else this.runInConsole(terminal, launch.command);
  }

  /** With no input, `apply` stops at its question. */
  private runInConsole({ program, ready }: Terminal, command: string[]): void {
    const child = execa(program, command, { ...ready, stdin: 'ignore', buffer: false, reject: false, cleanup: false });
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => this.instruments.client.print(text, stream));
    }
  }
}
