import { handshakeEnv } from '../../provider/handshake.ts';
import type { Caller } from '../commands/caller.ts';
import type { Client } from '../dap/client.ts';
import type { Debuggee } from '../delve/debuggee.ts';
import type { Debugger } from '../delve/debugger.ts';
import { ProviderProcess } from '../relay/provider-process.ts';
import type { DebuggedProvider } from './debugged-provider.ts';
import type { Launch } from './launch-arguments.ts';
import type { Sockets } from './sockets.ts';

/** Starts provider processes under Delve, up to the session's limit. */
export class Processes {
  /** One signal for each process that a command still holds. */
  private readonly live = new Set<{ signal: AbortSignal }>();
  private readonly debuggees = new Set<Debuggee>();

  constructor(
    private readonly launch: Launch,
    private readonly dlv: string,
    private readonly sockets: Sockets,
    private readonly debug: Debugger,
    private readonly client: Client,
  ) {}

  /** `signal` fires when the command is over. */
  async start(provider: DebuggedProvider, caller: Caller, signal: AbortSignal): Promise<ProviderProcess> {
    const { binary, modules } = await provider.built;
    signal.throwIfAborted();
    const { maxProcesses, args = [] } = this.launch;
    for (const place of this.live) if (place.signal.aborted) this.live.delete(place);
    if (this.live.size >= maxProcesses) {
      throw new Error(
        `The limit of ${maxProcesses} live provider processes is reached: each provider configuration of each command ` +
          'needs its own. Use -target, or raise "maxProcesses" in the launch configuration.',
      );
    }
    this.live.add({ signal });

    // Without the debugger, the provider would not see our relay's address.
    const env = { ...caller.env, TF_REATTACH_PROVIDERS: undefined, ...handshakeEnv(this.sockets.folder) };
    const debuggee = await this.debug.connect(
      { dlv: this.dlv, binary, modules, args, env, cwd: caller.cwd },
      this.sockets,
    );
    this.debuggees.add(debuggee);
    void debuggee.exited.then(() => this.debuggees.delete(debuggee));
    // It may be paused in main(), with no server yet to ask for a stop.
    const kill = (): void => debuggee.kill();
    signal.addEventListener('abort', kill);
    if (signal.aborted) kill();
    try {
      return await ProviderProcess.start(debuggee, () => this.debug.run(debuggee), this.client.print);
    } catch (error) {
      signal.throwIfAborted();
      this.client.say((error as Error).message, 'important');
      throw error;
    } finally {
      signal.removeEventListener('abort', kill);
    }
  }

  async killAll(): Promise<void> {
    for (const debuggee of this.debuggees) debuggee.kill();
    await Promise.all([...this.debuggees].map(({ exited }) => exited));
  }
}
