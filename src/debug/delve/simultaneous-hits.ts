import type { Breakpoints } from './breakpoints.ts';
import type { Debuggee, Stop } from './debuggee.ts';

/**
 * When several goroutines reach a breakpoint at once, Delve reports one, and steps the others over it on resume.
 * Terraform makes ten calls at a time, so this finds the others: they stand at the breakpoint's very address.
 */
export class SimultaneousHits {
  /** Our breakpoint at each address where one has been hit. */
  private readonly idAt = new Map<string | undefined, number>();
  private readonly shown = new Set<number | undefined>();

  constructor(
    private readonly process: Debuggee,
    private readonly breakpoints: Breakpoints,
  ) {}

  /** Call before continuing from `stop`. Gives a stop to show instead, if one is owed. */
  async after(stop: Stop): Promise<Stop | undefined> {
    const { process, breakpoints, idAt, shown } = this;
    if (!stop.isSimultaneous) shown.clear();
    shown.add(stop.threadId);
    const [id] = stop.hitBreakpointIds ?? [];
    if (id) idAt.set((await process.frames(stop.threadId!, 1))[0]?.instructionPointerReference, id);
    if (!idAt.size) return undefined;

    for (const threadId of await process.goroutinesOnThreads()) {
      if (shown.has(threadId)) continue;
      const [top] = await process.frames(threadId, 1);
      const hit = top && idAt.get(top.instructionPointerReference);
      const wanted = hit && breakpoints.wanted(hit);
      if (!wanted || wanted.hitCondition || ('logMessage' in wanted && wanted.logMessage)) continue;
      const check = { expression: wanted.condition, frameId: top.id, context: 'watch' };
      if (!wanted.condition || (await process.delve.request('evaluate', check)).result === 'true')
        return {
          reason: 'breakpoint',
          threadId,
          allThreadsStopped: true,
          hitBreakpointIds: [hit],
          isSimultaneous: true,
        };
    }
  }
}
