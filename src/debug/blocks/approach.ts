import path from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { isPluginLibrary, type HandlerCall } from '../../provider/go/handler-calls.ts';
import { isOwnFile } from '../../provider/go/own-modules.ts';
import type { Call } from '../calls/call.ts';
import { callAt } from '../calls/locate.ts';
import type { Debuggee, Stop } from '../delve/debuggee.ts';
import type { Hit } from './breakpoints.ts';

/** Optimised code may visit a few other lines before it makes the call. */
const mostSteps = 12;

/**
 * Takes one call to the first line of the provider's own code. Hidden breakpoints wait on the library's lines that
 * call a handler; when this call's goroutine is at one, we step in.
 */
export class Approach {
  /** The goroutine that is being stepped, and the library function that it started in. */
  private stepping?: { goroutine: number; from: string; steps: number };
  hasArrived = false;

  constructor(
    private readonly process: Debuggee,
    private readonly call: Call,
    private readonly hit: Hit,
    private readonly lines: HandlerCall[],
  ) {}

  /** Gives the stop that the user should see. Otherwise it has resumed the process. `isUsers` tells of a Go breakpoint. */
  async onStop(stop: Stop, isUsers: boolean): Promise<Stop | undefined> {
    if (!/breakpoint|step/.test(stop.reason)) return stop;
    const { stepping } = this;
    if (stepping && stop.threadId === stepping.goroutine) return this.afterStep(stop, isUsers, stepping);
    if (isUsers || stop.reason === 'step') return stop;

    const found = stepping ? undefined : await this.findGoroutine(stop);
    this.stepping ??= found;
    return this.resume(found ? 'stepIn' : 'continue', found?.goroutine);
  }

  private async afterStep(
    stop: Stop,
    isUsers: boolean,
    { goroutine, from, steps }: NonNullable<Approach['stepping']>,
  ): Promise<Stop | undefined> {
    const [top] = await this.process.frames(goroutine, 1);
    const file = top?.source?.path ?? '';
    const isLibrary = isPluginLibrary(file) && !isOwnFile(this.process.target.modules.slice(0, 1), file);
    if (file && !isLibrary && !top?.name.startsWith('runtime.')) {
      this.hasArrived = true;
      return { ...stop, reason: 'breakpoint', block: this.hit };
    }
    // Otherwise the callee is the library's own, such as a stock plan modifier.
    const goesOn = (top?.name === from || !isLibrary || this.isAtLine(top)) && steps < mostSteps;
    this.stepping = goesOn ? { goroutine, from, steps: steps + 1 } : undefined;
    return isUsers ? stop : this.resume(goesOn ? 'stepIn' : 'continue', goroutine);
  }

  /** Delve reports one goroutine, though others on a thread may have hit a breakpoint at the same moment. */
  private async findGoroutine({ threadId = 0 }: Stop): Promise<Approach['stepping']> {
    const check = async (goroutine: number): Promise<Approach['stepping']> => {
      const [top] = await this.process.frames(goroutine, 1).catch(() => []);
      const isOurs = top && this.isAtLine(top) && (await callAt(this.process, goroutine)) === this.call;
      return isOurs ? { goroutine, from: top.name, steps: 0 } : undefined;
    };
    const reported = await check(threadId);
    if (reported) return reported;
    const others = (await this.process.goroutinesOnThreads()).filter((id) => id !== threadId);
    return (await Promise.all(others.map(check))).find(Boolean);
  }

  private isAtLine(frame: DebugProtocol.StackFrame | undefined): boolean {
    return this.lines.some(({ file, line }) => line === frame?.line && !path.relative(file, frame.source?.path ?? ''));
  }

  private async resume(command: string, threadId = 1): Promise<undefined> {
    await this.process.delve.request(command, { threadId });
  }
}
