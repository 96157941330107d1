import { BuildFailure } from '../../provider/go/compile-errors.ts';
import type { Instruments } from './instruments.ts';
import type { Launch } from './launch-arguments.ts';
import { Sockets } from './sockets.ts';

/** A debug session from launch to end: its builds, its status and its sockets. */
export abstract class Session {
  protected readonly sockets = new Sockets();
  private readonly over = new AbortController();
  /** Fires when the session ends. */
  protected readonly signal = this.over.signal;
  private state: 'building' | 'failed' | 'ready' = 'building';
  private building?: Promise<unknown>;

  constructor(
    readonly launch: Launch,
    protected readonly instruments: Instruments,
  ) {
    instruments.debug.on('pauseChanged', () => this.showStatus());
  }

  abstract restart(): Promise<void>;
  protected abstract prepare(): Promise<void>;
  protected abstract endProcesses(reason: string): Promise<void>;

  start(): Promise<void> {
    return this.whileBuilding(() => this.prepare());
  }

  async end(): Promise<void> {
    const reason = 'The debug session has ended.';
    this.over.abort(new Error(reason));
    await Promise.allSettled([this.building, this.endProcesses(reason)]);
    this.sockets.remove();
  }

  /** The process ids of the Terraform commands that are running. */
  protected get commandIds(): number[] {
    return [];
  }

  protected async whileBuilding(work: () => Promise<unknown>): Promise<void> {
    const { client } = this.instruments;
    this.showStatus('building');
    const building = (this.building = work());
    let outcome: 'ready' | 'failed' = 'failed';
    try {
      await building;
      client.notify('terradelve/built', { errors: [] });
      outcome = 'ready';
    } catch (error) {
      if (error instanceof BuildFailure) {
        client.print(`${error.output}\n`, 'stderr');
        client.notify('terradelve/built', { errors: error.errors });
      }
      throw error;
    } finally {
      if (this.building === building) this.showStatus(outcome); // Otherwise a later build is under way.
    }
  }

  protected showStatus(state = this.state): void {
    const { client, debug } = this.instruments;
    this.state = state;
    client.notify('terradelve/status', {
      state: state === 'ready' && debug.isPaused ? 'paused' : state,
      commands: this.commandIds,
    });
  }
}
