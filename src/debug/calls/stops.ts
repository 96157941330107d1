import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Approach } from '../blocks/approach.ts';
import type { BlockBreakpoints, Hit } from '../blocks/breakpoints.ts';
import { resourceOf } from '../blocks/names.ts';
import type { Client } from '../dap/client.ts';
import type { Debuggee } from '../delve/debuggee.ts';
import type { Debugger } from '../delve/debugger.ts';
import type { ProviderProcess } from '../relay/provider-process.ts';
import type { Call, Problem } from './call.ts';

/** How long calls that are under way get to pass the library's dispatch, so that they do not meet our breakpoints. */
const drainMs = 250;

/** Stops a provider on account of a call: on its way in for a block's breakpoint, on its way out for a problem. */
export class CallStops {
  /** The problems that the exception breakpoints stop on. */
  severities = new Set<Problem['severity']>();
  /** While one call is being steered in a process, the others wait for this. */
  private readonly turns = new Map<Debuggee, Promise<void>>();

  private readonly stopRequests = new WeakMap<Debuggee, number>();

  constructor(
    private readonly debug: Debugger,
    private readonly blocks: BlockBreakpoints,
    private readonly client: Client,
  ) {}

  /** Calls `send` when the call may go to the provider. */
  async pass<T>(call: Call, process: ProviderProcess, send: () => Promise<T>): Promise<T> {
    const { debuggee } = process;
    const isStop = call.method === 'StopProvider';
    const stopsBefore = (this.stopRequests.get(debuggee) ?? 0) + Number(isStop);
    this.stopRequests.set(debuggee, stopsBefore);
    // A stop request cancels only the calls that have begun, so one that it overtook must not begin.
    const sendUnlessStopped = (): Promise<T> =>
      this.stopRequests.get(debuggee) === stopsBefore
        ? send()
        : Promise.reject(new Error('Interrupted before the call reached the provider.'));
    // In a paused process's socket, a call would race with a stop request on resume.
    while (!isStop && this.isTaken(debuggee)) await this.nextChance(debuggee);
    const hit = this.blocks.hitBy(call);
    const result = await (hit ? this.steer(call, hit, process, sendUnlessStopped) : sendUnlessStopped());
    const problems = call.outcome?.problems.filter(({ severity }) => this.severities.has(severity));
    if (problems?.length && !process.isGone) await this.stopAfter(call, problems, debuggee);
    return result;
  }

  private async steer<T>(call: Call, hit: Hit, process: ProviderProcess, send: () => Promise<T>): Promise<T> {
    const { debuggee } = process;
    const lines = (await call.origin.provider.handlerCalls()).filter(({ operation }) => operation === call.operation);
    const release = await this.takeTurn(debuggee);
    const approach = new Approach(debuggee, call, hit, lines);
    let finished: Promise<void> | undefined;
    const finish = (): Promise<void> =>
      (finished ??= this.debug.breakpoints.setHidden(debuggee, []).finally(() => {
        debuggee.intercept = undefined;
        release();
      }));
    try {
      await Promise.race([process.drained(), setTimeout(drainMs)]);
      debuggee.intercept = async (stop) => {
        const shown = await approach.onStop(
          stop,
          this.debug.breakpoints.ourIds(debuggee, stop.hitBreakpointIds).length > 0,
        );
        if (shown) debuggee.isInUsersHands = true; // Before the turn is given up
        if (approach.hasArrived) await finish();
        return shown;
      };
      await this.debug.breakpoints.setHidden(debuggee, lines);
      return await send();
    } finally {
      await finish();
      // Most resources have no plan modification, so only the other operations are worth a line.
      if (!approach.hasArrived && call.outcome && call.operation !== 'plan' && !process.isGone) {
        this.client.say(
          `No stop for the ${call.operation} of ${resourceOf(call)}: the SDK or framework called no handler of the provider's own.`,
        );
      }
    }
  }

  /** Terraform gets the end of the reply only when the user continues. */
  private async stopAfter(call: Call, problems: Problem[], debuggee: Debuggee): Promise<void> {
    const release = await this.takeTurn(debuggee);
    const description = problems[0]?.severity === 'error' ? 'Error diagnostic' : 'Inconsistent value';
    const text = `${call.operation} ${resourceOf(call)}: ${problems.map(({ message }) => message).join('\n')}`;
    debuggee.intercept = (stop) => {
      if (stop.reason !== 'pause') return Promise.resolve(stop);
      debuggee.intercept = undefined;
      return Promise.resolve({
        reason: 'exception',
        description,
        text,
        threadId: 1,
        allThreadsStopped: true,
        after: call,
      });
    };
    // A breakpoint may come before our pause, and Delve then drops the pause.
    while (debuggee.intercept !== undefined && debuggee.isAlive) {
      const continued = once(debuggee, 'continued');
      await debuggee.delve.request('pause', { threadId: 1 }).catch(() => {});
      await Promise.race([continued, debuggee.exited]);
    }
    release();
  }

  private isTaken(debuggee: Debuggee): boolean {
    return debuggee.isAlive && (this.turns.has(debuggee) || debuggee.isInUsersHands);
  }

  private nextChance(debuggee: Debuggee): Promise<unknown> {
    return Promise.race([this.turns.get(debuggee) ?? once(debuggee, 'continued'), debuggee.exited]);
  }

  /** Waits until nobody else steers the process, and the user neither looks at it nor steps through it. */
  private async takeTurn(debuggee: Debuggee): Promise<() => void> {
    while (this.isTaken(debuggee)) await this.nextChance(debuggee);
    let resolve: () => void;
    this.turns.set(debuggee, new Promise((settle) => (resolve = settle)));
    return () => {
      this.turns.delete(debuggee);
      resolve();
    };
  }
}
