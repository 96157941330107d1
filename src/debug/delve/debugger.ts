import { EventEmitter } from 'node:events';
import { Event } from '@vscode/debugadapter';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { memoize } from '../../module/memoize.ts';
import type { Client } from '../dap/client.ts';
import type { Sockets } from '../session/sockets.ts';
import { Breakpoints } from './breakpoints.ts';
import { Debuggee, isPanic, type Stop, type Target } from './debuggee.ts';
import { SimultaneousHits } from './simultaneous-hits.ts';

/** Each Delve numbers its threads, frames and variables alike. Ours carry the process's slot as well. */
const slots = 128;
const longestStepMs = 2000;

const interruptedStep =
  'Another call hit a breakpoint during your step, and Delve finishes that step first: press Continue. ' +
  'To step undisturbed, run Terraform with -parallelism=1, or put the breakpoint on the block.';

/** Slot 0 holds no process. */
const idleThread = { id: slots, name: 'Provider' };

/** Shows every provider process as one debuggee. */
export class Debugger extends EventEmitter<{ pauseChanged: [] }> {
  readonly breakpoints: Breakpoints;
  stopsOnPanic = true;
  private readonly bySlot = new Map<number, Debuggee>();
  private readonly slotOf = new WeakMap<Debuggee, number>();
  /** The paused processes, oldest first, with the threads that the client has seen. */
  private readonly paused = new Map<Debuggee, Set<number>>();

  private readonly simultaneousHits = memoize((process: Debuggee) => new SimultaneousHits(process, this.breakpoints));

  constructor(private readonly client: Client) {
    super();
    this.breakpoints = new Breakpoints((breakpoint) =>
      client.send(new Event('breakpoint', { reason: 'changed', breakpoint })),
    );
  }

  get isPaused(): boolean {
    return this.paused.size > 0;
  }

  /** Starts Delve for a program. Nothing of the program runs before `run`. */
  async connect(target: Target, sockets: Sockets): Promise<Debuggee> {
    const process = await Debuggee.connect(target, sockets);
    let slot = 1;
    while (this.bySlot.has(slot)) slot++;
    this.bySlot.set(slot, process);
    this.slotOf.set(process, slot);
    process.on('output', (body) => this.client.send(new Event('output', body)));
    process.on('stopped', (stop) => void this.onStopped(process, stop));
    void process.exited.then(() => {
      this.bySlot.delete(slot);
      if (process.stop) this.leave(process, true);
    });
    return process;
  }

  async run(process: Debuggee): Promise<void> {
    await this.breakpoints.attach(process);
    await process.delve.request('configurationDone');
    process.hasStarted = true;
  }

  /** Our id for one of a process's own. Zero means "none" in both. */
  wrap(process: Debuggee, id: number): number {
    return id && id * slots + (this.slotOf.get(process) ?? 0);
  }

  /** The paused process that an id belongs to, and its own id. Without one, the process that stopped last. */
  unwrap(id: number | undefined): [Debuggee, number] {
    const process = id && id % slots ? this.bySlot.get(id % slots) : [...this.paused.keys()].at(-1);
    if (!process?.stop) throw new Error('The provider is not paused.');
    return [process, Math.floor((id ?? 0) / slots)];
  }

  /** Running processes are left out, so that "all threads stopped" is true of those listed. */
  async threads(): Promise<DebugProtocol.Thread[]> {
    const lists = [...this.paused].map(async ([process, seen]) => {
      const { threads } = await process.delve.request('threads').catch(() => ({ threads: [] }));
      const suffix = this.paused.size > 1 ? ` (process ${this.slotOf.get(process)})` : '';
      // The one that stopped would otherwise sit below a dozen of gRPC's.
      const hasStopped = ({ id }: DebugProtocol.Thread): number => Number(id === process.stop?.threadId);
      return threads
        .sort((a, b) => hasStopped(b) - hasStopped(a))
        .map(({ id, name }) => {
          seen.add(this.wrap(process, id));
          return { id: this.wrap(process, id), name: name + suffix };
        });
    });
    return lists.length ? (await Promise.all(lists)).flat() : [idleThread];
  }

  async pause(): Promise<void> {
    const running = [...this.bySlot.values()].filter((process) => !process.stop && process.hasStarted);
    if (!running.length) throw new Error('No provider process is running. One starts with each Terraform command.');
    await Promise.allSettled(running.map((process) => process.delve.request('pause', { threadId: 1 })));
  }

  /** Continues or steps one process. The others stay as they are. */
  async resume(command: string, args: { threadId: number }): Promise<DebugProtocol.ContinueResponse['body']> {
    const [process, threadId] = this.unwrap(args.threadId);
    const stop = process.stop!;
    if (stop.after) command = 'continue'; // The call is over: there is nothing to step through.
    this.leave(process, command === 'continue' && this.paused.size > 1);
    const allThreadsContinued = !this.isPaused;
    const owed =
      command === 'continue' &&
      (await this.simultaneousHits(process)
        .after(stop)
        .catch(() => undefined));
    if (owed) {
      setImmediate(() => this.show(process, owed)); // After the response, which would tell the editor that it runs.
      return { allThreadsContinued };
    }
    await process.delve.request(command, { ...args, threadId });
    // A step off the end of a goroutine never finishes.
    if (command === 'continue') this.letGo(process);
    else {
      const timer = setTimeout(() => this.letGo(process), longestStepMs);
      process.once('stopped', () => clearTimeout(timer));
    }
    return { allThreadsContinued };
  }

  private letGo(process: Debuggee): void {
    if (process.stop) return;
    process.isInUsersHands = false;
    process.emit('continued');
  }

  private async onStopped(process: Debuggee, reported: Stop): Promise<void> {
    const stop = process.intercept ? await process.intercept(reported).catch(() => reported) : reported;
    if (!stop) return;
    if (isPanic(stop) && !this.stopsOnPanic) {
      process.delve.request('continue', { threadId: stop.threadId }).catch(() => {});
      return;
    }
    const hitBreakpointIds = [...this.breakpoints.ourIds(process, stop.hitBreakpointIds), ...(stop.block?.ids ?? [])];
    if (stop.description === 'invalid command') this.client.say(interruptedStep, 'important');
    this.show(process, { ...stop, hitBreakpointIds });
  }

  private show(process: Debuggee, stop: Stop): void {
    if (!process.isAlive) return;
    const threadId = this.wrap(process, stop.threadId ?? 1);
    const preserveFocusHint = this.isPaused && stop.reason !== 'step';
    process.stop = stop;
    process.isInUsersHands = true;
    this.paused.set(process, new Set([threadId]));
    const { reason, description, text, allThreadsStopped, hitBreakpointIds } = stop;
    this.client.send(
      new Event('stopped', {
        reason,
        description,
        text,
        allThreadsStopped,
        threadId,
        hitBreakpointIds,
        preserveFocusHint,
      }),
    );
    this.emit('pauseChanged');
  }

  private leave(process: Debuggee, dropThreads: boolean): void {
    const threads = this.paused.get(process) ?? [];
    process.stop = undefined;
    this.paused.delete(process);
    if (dropThreads) {
      if (!this.isPaused)
        this.client.send(new Event('continued', { threadId: idleThread.id, allThreadsContinued: true }));
      for (const threadId of threads) this.client.send(new Event('thread', { reason: 'exited', threadId }));
      if (!this.isPaused) this.client.send(new Event('thread', { reason: 'started', threadId: idleThread.id }));
    }
    this.emit('pauseChanged');
  }
}
