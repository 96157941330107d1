import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { Call } from '../calls/call.ts';
import { replay } from '../calls/replay.ts';
import type { Traffic } from '../calls/traffic.ts';
import { Connection } from '../relay/connection.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import type { Launch } from '../session/launch-arguments.ts';
import { callerOf, isAlive, isSameCaller, isWrapped, type Caller, type Reported } from './caller.ts';
import { Command, type StartProcess } from './command.ts';

const unknownEnvironment =
  "This command's environment could not be learnt, so the provider might run with other credentials. " +
  'Run it as plain `terraform` or `tofu` in the debug terminal, or set "useSessionEnv": true in the launch configuration.';

const wrappedEnvironment =
  'This command runs through a script, whose changes to the environment could not be learnt, so the provider might run ' +
  'with other credentials. In the launch configuration, set "cli" to the real program, or "useSessionEnv": true.';

/** The Terraform commands that are running, and which of them each connection to the relay comes from. */
export class Commands {
  readonly running = new Set<Command>();
  private readonly connections = new WeakMap<Command, number>();

  constructor(
    private readonly launch: Launch,
    private readonly launcher: string,
    private readonly traffic: Traffic,
    private readonly startProcess: StartProcess,
    private readonly changed: () => void,
  ) {}

  commandFor(caller: Caller): Command {
    const known = [...this.running].find((command) => !command.replays && isSameCaller(command.caller, caller));
    if (known) return known;
    // One that ended a moment ago must not count against the limit on processes.
    for (const other of this.running) if (!other.replays) this.checkOn(other);
    const command = this.add(new Command(caller, this.startProcess));
    // Terraform is not our child, and may never connect.
    const timer = setInterval(() => this.checkOn(command), 50);
    void command.finished.then(() => clearInterval(timer));
    return command;
  }

  async replay(call: Call): Promise<void> {
    const original = call.origin.command;
    const command = this.add(new Command(original.caller, this.startProcess, original));
    await replay(call, command, this.traffic).finally(command.finish);
  }

  /** Serves a connection to the relay at `address`. `reported` is the command for which the launcher got that address. */
  async accept(socket: Socket, address: string, provider: DebuggedProvider, reported?: Reported): Promise<void> {
    // go-plugin first opens a connection that it closes unused.
    await once(socket, 'readable').catch(() => {});
    if (!socket.readableLength) return void socket.destroy();

    const peer = await callerOf(socket, address, this.launcher);
    const isWrapper = !peer && reported && (await isWrapped(reported).catch(() => true));
    const caller = peer ?? reported?.caller;
    if (socket.destroyed) return;
    const { sessionEnv: env, config: cwd, useSessionEnv } = this.launch;
    const command = this.commandFor(caller ?? { args: [], env, cwd });
    command.readInputs();
    const count = (change: number): void => {
      this.connections.set(command, (this.connections.get(command) ?? 0) + change);
      this.checkOn(command);
    };
    count(1);
    socket.on('close', () => count(-1));
    const doubt = isWrapper ? wrappedEnvironment : caller ? undefined : unknownEnvironment;
    const refusal = useSessionEnv ? undefined : doubt;
    new Connection({ command, provider, traffic: this.traffic, refusal }).serve(socket);
  }

  async interrupt(reason: string): Promise<void> {
    await Promise.all([...this.running].map((command) => command.interrupt(reason)));
  }

  private add(command: Command): Command {
    this.running.add(command);
    this.changed();
    void command.finished.then(async () => {
      const ended = command.interrupt('The command has ended.');
      this.running.delete(command);
      this.changed();
      await ended;
    });
    return command;
  }

  /** Terraform keeps its connections open until it exits. */
  private checkOn(command: Command): void {
    const { pid } = command.caller;
    if (!(pid ? isAlive(pid) : this.connections.get(command))) command.finish();
  }
}
