import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { handshakeEnv } from '../../provider/handshake.ts';
import type { Caller } from '../commands/caller.ts';
import type { Debuggee, Target } from '../delve/debuggee.ts';
import { ProviderProcess } from '../relay/provider-process.ts';
import type { Built, DebuggedProvider } from './debugged-provider.ts';
import type { Instruments } from './instruments.ts';
import type { Launch } from './launch-arguments.ts';
import type { Sockets } from './sockets.ts';

/** A process that Delve has loaded and that has not run an instruction, with all that it was started with. */
interface Spare {
  setting: unknown;
  debuggee: Promise<Debuggee>;
}

/** A folder that was made anew under the same name is another folder. */
const settingOf = ({ stamp }: Built, { env, cwd }: Caller): unknown => [
  stamp,
  { ...env, TF_REATTACH_PROVIDERS: '' },
  cwd,
  statSync(cwd, { throwIfNoEntry: false })?.ino,
];

/** Starts provider processes under Delve, up to the session's limit. */
export class Processes {
  /** One signal for each process that a command still holds. */
  private readonly live = new Set<{ signal: AbortSignal }>();
  private readonly debuggees = new Set<Debuggee>();
  private readonly lastCallers = new Map<DebuggedProvider, Caller>();
  private readonly spares = new Map<DebuggedProvider, Spare>();
  private isOver = false;

  constructor(
    private readonly launch: Launch,
    private readonly tools: Pick<Target, 'dlv' | 'launcher'>,
    private readonly sockets: Sockets,
    private readonly instruments: Instruments,
  ) {}

  /** `signal` fires when the command is over. */
  async start(provider: DebuggedProvider, caller: Caller, signal: AbortSignal): Promise<ProviderProcess> {
    const { client, debug } = this.instruments;
    const built = await provider.built;
    signal.throwIfAborted();
    const release = this.reserve(signal);
    this.lastCallers.set(provider, caller);
    let debuggee: Debuggee | undefined;
    // It may be paused in main(), with no server yet to ask for a stop.
    const kill = (): void => debuggee?.kill();
    signal.addEventListener('abort', kill);
    try {
      debuggee = await this.takeSpare(provider, settingOf(built, caller))?.catch(() => undefined);
      if (!debuggee?.isAlive) debuggee = await this.load(built, caller);
      const loaded = debuggee;
      void loaded.exited.then(release);
      if (signal.aborted) kill();
      return await ProviderProcess.start(loaded, () => debug.run(loaded), client.print);
    } catch (error) {
      signal.throwIfAborted();
      client.say((error as Error).message, 'important');
      throw error;
    } finally {
      signal.removeEventListener('abort', kill);
    }
  }

  /** Most commands have the environment of the one before, so Delve can load the binary while the user types. */
  warm(): void {
    for (const [provider, caller] of this.lastCallers) {
      const prepare = (built: Built): void => {
        if (this.isOver) return;
        const setting = settingOf(built, caller);
        const debuggee = this.takeSpare(provider, setting) ?? this.load(built, caller);
        debuggee.catch(() => {}); // The command tries again, and reports it.
        this.spares.set(provider, { setting, debuggee });
      };
      provider.built.then(prepare).catch(() => {});
    }
  }

  async killAll(): Promise<void> {
    this.isOver = true;
    for (const debuggee of this.debuggees) debuggee.kill();
    await Promise.all([...this.debuggees].map(({ exited }) => exited));
  }

  private reserve(signal: AbortSignal): () => void {
    const { maxProcesses } = this.launch;
    for (const place of this.live) if (place.signal.aborted) this.live.delete(place);
    if (this.live.size >= maxProcesses) {
      throw new Error(
        `The limit of ${maxProcesses} live provider processes is reached: each provider configuration of each command ` +
          'needs its own. Narrow the command, or raise "maxProcesses" in the launch configuration.',
      );
    }
    const place = { signal };
    this.live.add(place);
    return () => this.live.delete(place);
  }

  private takeSpare(provider: DebuggedProvider, setting: unknown): Promise<Debuggee> | undefined {
    const spare = this.spares.get(provider);
    this.spares.delete(provider);
    if (isDeepStrictEqual(spare?.setting, setting)) return spare?.debuggee;
    spare?.debuggee.then((debuggee) => debuggee.kill()).catch(() => {});
  }

  private async load({ binary, modules }: Built, { env: given, cwd }: Caller): Promise<Debuggee> {
    // Without the debugger, the provider would not see our relay's address.
    const env = { ...given, TF_REATTACH_PROVIDERS: undefined, ...handshakeEnv(this.sockets.folder) };
    const target = { ...this.tools, binary, modules, args: this.launch.args ?? [], env, cwd };
    const debuggee = await this.instruments.debug.connect(target, this.sockets);
    this.debuggees.add(debuggee);
    void debuggee.exited.then(() => this.debuggees.delete(debuggee));
    await debuggee.load();
    return debuggee;
  }
}
