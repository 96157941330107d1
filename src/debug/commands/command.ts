import type { CallTree } from '../../module/call-tree.ts';
import type { Inputs } from '../../module/inputs.ts';
import { inputsOf } from '../blocks/inputs.ts';
import { Instances } from '../blocks/instances.ts';
import { Pool } from '../relay/pool.ts';
import type { ProviderProcess } from '../relay/provider-process.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import type { Caller } from './caller.ts';
import { configurationOf } from './configuration.ts';

export type StartProcess = (
  provider: DebuggedProvider,
  caller: Caller,
  signal: AbortSignal,
) => Promise<ProviderProcess>;

let lastId = 0;

/** One run of Terraform. Its provider processes end with it, so no cache, credential or Ctrl-C reaches another. */
export class Command {
  readonly id = ++lastId;
  readonly finished: Promise<void>;
  /** Terraform has exited, or the replay is over. */
  finish!: () => void;
  private readonly pools = new Map<DebuggedProvider, Pool>();
  private readonly over = new AbortController();
  private tree?: CallTree;
  private inputs?: [Inputs | undefined];
  private blocks?: Instances;

  constructor(
    readonly caller: Caller,
    private readonly startProcess: StartProcess,
    /** The command from which this one sends a call again. */
    readonly replays?: Command,
  ) {
    this.finished = new Promise((resolve) => (this.finish = resolve));
  }

  get configuration(): CallTree {
    return (this.tree ??= this.replays?.configuration ?? configurationOf(this.caller));
  }

  get instances(): Instances {
    return (this.blocks ??= this.replays?.instances ?? new Instances(this.configuration, this.readInputs()));
  }

  /** The files are read once, while Terraform runs: the user may edit them before looking at a call. */
  readInputs(): Inputs | undefined {
    return (this.inputs ??= [inputsOf(this.caller, this.configuration.modules[0]!.module)])[0];
  }

  poolOf(provider: DebuggedProvider): Pool {
    let pool = this.pools.get(provider);
    if (!pool)
      this.pools.set(provider, (pool = new Pool(() => this.startProcess(provider, this.caller, this.over.signal))));
    return pool;
  }

  /** Ends its provider processes. Its later calls fail with `reason`, and Terraform saves its state and exits. */
  async interrupt(reason: string): Promise<void> {
    this.over.abort(new Error(reason));
    await Promise.all([...this.pools.values()].map((pool) => pool.end(reason)));
  }
}
