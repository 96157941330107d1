import type { Socket } from 'node:net';
import { Pool } from '../relay/pool.ts';
import type { ProviderProcess } from '../relay/provider-process.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import { isAlive, type Caller } from './caller.ts';

export type StartProcess = (
  provider: DebuggedProvider,
  caller: Caller,
  signal: AbortSignal,
) => Promise<ProviderProcess>;

/** One run of Terraform. Its provider processes end with it, so no cache, credential or Ctrl-C reaches another. */
export class Command {
  readonly finished: Promise<void>;
  private readonly pools = new Map<DebuggedProvider, Pool>();
  private readonly sockets = new Set<Socket>();
  private readonly over = new AbortController();
  private check = (): void => {};

  constructor(
    readonly caller: Caller,
    private readonly startProcess: StartProcess,
  ) {
    this.finished = new Promise((resolve) => {
      // Terraform is not our child. Its connections close when it exits, but it may never open one.
      const timer = setInterval(() => this.check(), 50);
      this.check = () => {
        if (caller.pid ? isAlive(caller.pid) : this.sockets.size) return;
        clearInterval(timer);
        resolve();
      };
    });
  }

  poolOf(provider: DebuggedProvider): Pool {
    let pool = this.pools.get(provider);
    if (!pool)
      this.pools.set(provider, (pool = new Pool(() => this.startProcess(provider, this.caller, this.over.signal))));
    return pool;
  }

  adopt(socket: Socket): void {
    this.sockets.add(socket);
    socket.on('close', () => {
      this.sockets.delete(socket);
      this.check();
    });
  }

  /** Ends its provider processes. Its later calls fail with `reason`, and Terraform saves its state and exits. */
  async interrupt(reason: string): Promise<void> {
    this.over.abort(new Error(reason));
    await Promise.all([...this.pools.values()].map((pool) => pool.end(reason)));
  }
}
