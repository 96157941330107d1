import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Connection } from '../relay/connection.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import type { Launch } from '../session/launch-arguments.ts';
import { callerOf, isSameCaller, type Caller } from './caller.ts';
import { Command, type StartProcess } from './command.ts';

const unknownEnvironment =
  "This command's environment could not be learnt, so the provider might run with other credentials. " +
  'Run it as plain `terraform` or `tofu` in the debug terminal, or set "useSessionEnv": true in the launch configuration.';

/** The Terraform commands that are running, and which of them each connection to the relay comes from. */
export class Commands {
  readonly running = new Set<Command>();

  constructor(
    private readonly launch: Launch,
    private readonly launcher: string,
    private readonly startProcess: StartProcess,
    private readonly changed: () => void,
  ) {}

  commandFor(caller: Caller): Command {
    const known = [...this.running].find((command) => isSameCaller(command.caller, caller));
    if (known) return known;
    const command = new Command(caller, this.startProcess);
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

  /** Serves a connection to the relay at `address`. `reported` is the caller for which the launcher got that address. */
  async accept(socket: Socket, address: string, provider: DebuggedProvider, reported?: Caller): Promise<void> {
    // go-plugin first opens a connection that it closes unused.
    await once(socket, 'readable').catch(() => {});
    if (!socket.readableLength) return void socket.destroy();

    const caller = (await callerOf(socket, address, this.launcher)) ?? reported;
    if (socket.destroyed) return;
    const { sessionEnv: env, config: cwd, useSessionEnv } = this.launch;
    const command = this.commandFor(caller ?? { args: [], env, cwd });
    command.adopt(socket);
    const refusal = caller || useSessionEnv ? undefined : unknownEnvironment;
    new Connection({ pool: command.poolOf(provider), refusal }).serve(socket);
  }

  async interrupt(reason: string): Promise<void> {
    await Promise.all([...this.running].map((command) => command.interrupt(reason)));
  }
}
