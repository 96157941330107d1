import { EventEmitter, once } from 'node:events';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { execa } from 'execa';
import type { GoModule } from '../../provider/go/own-modules.ts';
import type { Program } from '../../provider/trial-run.ts';
import type { Hit } from '../blocks/breakpoints.ts';
import type { Call } from '../calls/call.ts';
import type { Sockets } from '../session/sockets.ts';
import { DelveConnection } from './connection.ts';
import { delveEnvironment } from './environment.ts';
import { killSession } from './orphans.ts';

export type Stop = DebugProtocol.StoppedEvent['body'] & {
  /** Set when a breakpoint in a configuration caused it. */
  block?: Hit;
  /** Set when it is for a problem in this call's reply. */
  after?: Call;
  /** Set when the process has not run since the stop before. */
  isSimultaneous?: true;
};

export interface Target extends Program {
  dlv: string;
  /** With it, Delve starts sooner on Linux: see `launcher/batch_linux.go`. */
  launcher?: string;
  modules: GoModule[];
}

interface Events {
  stopped: [Stop];
  /** The user has let go of it. */
  continued: [];
  output: [DebugProtocol.OutputEvent['body']];
}

const deepestStack = 200;
const lastOutputMs = 500;

/** Delve also calls it an exception when it loses its target. */
export const isPanic = ({ reason, description = '' }: Stop): boolean =>
  reason === 'exception' && ['panic', 'fatal error'].includes(description);

/** Delve's notes on itself, which would be printed for every process. */
const delveChatter = /^(?:Type 'dlv help'|Detaching|Process \d+ has exited|Step interrupted)/;

/** A Go program under its own `dlv dap`. */
export class Debuggee extends EventEmitter<Events> {
  /** Why it is paused, as the user was told. */
  stop?: Stop;
  hasStarted = false;
  /** It is paused, or in the middle of the user's step. */
  isInUsersHands = false;
  /** Sees each stop first, and gives what the user should see, or nothing if it has resumed the process. */
  intercept?: (stop: Stop) => Promise<Stop | undefined>;
  readonly exited: Promise<void>;
  private pid?: number;
  private terminated = false;
  readonly delve: DelveConnection;

  private constructor(
    readonly target: Target,
    private readonly restore: Record<string, string | null>,
    socket: Socket,
    delveExit: Promise<unknown>,
    /** The program's output and Delve's own. */
    readonly streams: { stdout: Readable; stderr: Readable },
  ) {
    super();
    this.setMaxListeners(0); // Any number of calls may wait for their turn.
    this.delve = new DelveConnection(socket, (event) => this.hear(event));
    // A Delve that was killed leaves its target running.
    socket.on('close', () => this.kill());
    this.exited = delveExit.then(() => this.kill());
  }

  /** Starts Delve, with no program yet. */
  static async connect(target: Target, sockets: Sockets): Promise<Debuggee> {
    let accept: (socket: Socket) => void;
    const connected = new Promise<Socket>((resolve) => (accept = resolve));
    const { endpoint, server } = await sockets.listen((socket) => accept(socket));
    // Delve dials us: it takes no other client, and exits when this process is gone, however that came about.
    const address = endpoint.network === 'unix' ? `unix:${endpoint.address}` : endpoint.address;
    const { own, restore } = delveEnvironment(target.env, sockets.folder);
    const args = ['dap', `--client-addr=${address}`];
    const launcher = process.platform === 'linux' ? target.launcher : undefined;
    const delve = execa(launcher ?? target.dlv, launcher ? [target.dlv, ...args] : args, {
      argv0: launcher && 'terradelve-batch',
      cwd: target.cwd,
      env: own,
      extendEnv: false,
      detached: process.platform !== 'win32',
      stdin: 'ignore',
      buffer: false,
      reject: false,
    });
    const failed = delve.then(({ shortMessage }) => {
      throw new Error(`Delve did not start: ${shortMessage}. Check that \`dlv version\` works.`);
    });
    const socket = await Promise.race([connected, failed]).finally(() => server.close());
    delve.on('exit', (_, signal) => signal && killSession(delve.pid));
    // A child of the program may hold the output open for ever.
    const drained = once(delve, 'exit').then(() => Promise.race([delve, setTimeout(lastOutputMs)]));
    const exit = drained.finally(() => [delve.stdout, delve.stderr].forEach((stream) => stream.destroy()));
    return new Debuggee(target, restore, socket, exit, delve);
  }

  get isAlive(): boolean {
    return !this.terminated;
  }

  /** Loads the program, which runs once it is sent `configurationDone`. */
  async load(): Promise<void> {
    const client = { linesStartAt1: true, columnsStartAt1: true, pathFormat: 'path' };
    const { binary: program, args, cwd } = this.target;
    const env = this.restore;
    try {
      await this.delve.request('initialize', {
        adapterID: 'go',
        ...client,
        supportsVariableType: true,
        supportsVariablePaging: true,
      });
      await this.delve.request('launch', { mode: 'exec', program, args, cwd, env, hideSystemGoroutines: true });
    } catch (error) {
      if (!this.isAlive)
        throw new Error('Delve ended while it loaded the provider. Run the command again.', { cause: error });
      this.kill();
      const { message } = error as Error;
      const remedy = message.includes('is too old')
        ? 'Install a Delve that fits this Go.'
        : 'Check that Delve may debug programs here: macOS needs `xcode-select --install`, a container needs ptrace.';
      throw new Error(`Delve could not start the provider: ${message}. ${remedy}`, { cause: error });
    }
  }

  async frames(threadId: number, levels = deepestStack): Promise<DebugProtocol.StackFrame[]> {
    return (await this.delve.request('stackTrace', { threadId, levels })).stackFrames;
  }

  /** The goroutines that were running at the moment of the stop. */
  async goroutinesOnThreads(): Promise<number[]> {
    const { threads } = await this.delve.request('threads');
    return threads.filter(({ name }) => name.includes('(Thread ')).map(({ id }) => id);
  }

  kill(): void {
    try {
      // Its children go too, as when Delve kills it: it leads their group on Linux.
      if (this.pid && !this.terminated) process.kill(process.platform === 'linux' ? -this.pid : this.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
    this.terminated = true;
    this.delve.close();
  }

  private hear({ event, body }: DebugProtocol.Event): void {
    if (event === 'process') {
      this.pid = (body as DebugProtocol.ProcessEvent['body']).systemProcessId;
    } else if (event === 'terminated') {
      this.terminated = true;
      this.delve.close();
    } else if (event === 'stopped' && !this.terminated) {
      // This is how Delve reports a target that was killed while it was paused.
      if ((body as Stop).text?.includes('no such process') && !isPanic(body as Stop)) this.kill();
      else this.emit('stopped', body as Stop);
    } else if (event === 'output') {
      const output = body as DebugProtocol.OutputEvent['body'];
      if (!delveChatter.test(output.output)) this.emit('output', output);
    }
  }
}
