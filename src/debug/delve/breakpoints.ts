import { isDeepStrictEqual } from 'node:util';
import type { DebugProtocol } from '@vscode/debugprotocol';
import type { Debuggee } from './debuggee.ts';

type Wanted = DebugProtocol.SourceBreakpoint | DebugProtocol.FunctionBreakpoint;

interface Entry {
  wanted: Wanted;
  shown: DebugProtocol.Breakpoint & { id: number };
  /** Delve's verdict for each binary. */
  verdicts: Map<string, DebugProtocol.Breakpoint>;
}

/** The key of the function breakpoints; any other is a file's path. */
export const functions = '';

let lastId = 0;
export const newBreakpointId = (): number => ++lastId;

/** The user's Go breakpoints. They outlive processes: each new one gets them all before it runs. */
export class Breakpoints {
  private readonly entries = new Map<string, Entry[]>();
  /** For each process, our id of each of Delve's. */
  private readonly processes = new Map<Debuggee, Map<number | undefined, number>>();
  private readonly hidden = new WeakMap<Debuggee, { file: string; line: number }[]>();
  /** How many different programs the session debugs. */
  programs = 1;

  constructor(private readonly changed: (breakpoint: DebugProtocol.Breakpoint) => void) {}

  /** Between commands no Delve is there to ask, so a breakpoint counts as verified until one says otherwise. */
  async set(key: string, wanted: Wanted[]): Promise<DebugProtocol.Breakpoint[]> {
    const entries = wanted.map((each): Entry => {
      // An editor sends all of a file's breakpoints when one changes.
      const same = this.entries.get(key)?.find((entry) => isDeepStrictEqual(entry.wanted, each));
      const shown = {
        id: same?.shown.id ?? newBreakpointId(),
        verified: true,
        line: 'line' in each ? each.line : undefined,
      };
      return { wanted: each, shown, verdicts: new Map() };
    });
    this.entries.set(key, entries);
    await Promise.all([...this.processes.keys()].map((process) => this.send(process, key)));
    return entries.map(({ shown }) => shown);
  }

  async attach(process: Debuggee): Promise<void> {
    this.processes.set(process, new Map());
    void process.exited.then(() => this.processes.delete(process));
    const keys = [...this.entries].flatMap(([key, entries]) => (entries.length ? key : []));
    const changes = await Promise.all(keys.map((key) => this.send(process, key)));
    for (const breakpoint of changes.flat()) this.changed(breakpoint);
  }

  /** Replaces the breakpoints of our own in one process. */
  async setHidden(process: Debuggee, lines: { file: string; line: number }[]): Promise<void> {
    const files = new Set([...(this.hidden.get(process) ?? []), ...lines].map(({ file }) => file));
    this.hidden.set(process, lines);
    await Promise.all([...files].map((file) => this.send(process, file)));
  }

  /** What the user asked for, unless the breakpoint has been replaced since. */
  wanted(id: number): Wanted | undefined {
    return [...this.entries.values()].flat().find(({ shown }) => shown.id === id)?.wanted;
  }

  ourIds(process: Debuggee, delveIds: number[] = []): number[] {
    return delveIds.flatMap((id) => this.processes.get(process)?.get(id) ?? []);
  }

  /** Gives the breakpoints whose state this changed. */
  private async send(process: Debuggee, key: string): Promise<DebugProtocol.Breakpoint[]> {
    const entries = this.entries.get(key) ?? [];
    const hidden = (this.hidden.get(process) ?? []).flatMap(({ file, line }) => (file === key ? { line } : []));
    const breakpoints = [...entries.map(({ wanted }) => wanted), ...hidden];
    const request =
      key === functions
        ? process.delve.request('setFunctionBreakpoints', { breakpoints })
        : process.delve.request('setBreakpoints', { source: { path: key }, breakpoints });
    const verdicts = (await request.catch(() => undefined))?.breakpoints; // The process may be ending.
    return entries.flatMap((entry, index) => {
      const verdict = verdicts?.[index];
      if (!verdict) return [];
      this.processes.get(process)?.set(verdict.id, entry.shown.id);
      entry.verdicts.set(process.target.binary, verdict);
      const accepted = [...entry.verdicts.values()].find(({ verified }) => verified);
      const verified = !!accepted || entry.verdicts.size < this.programs;
      const before = entry.shown;
      entry.shown = {
        id: before.id,
        verified,
        line: accepted?.line ?? before.line,
        message: verified ? undefined : verdict.message,
      };
      return before.verified === verified && before.line === entry.shown.line ? [] : entry.shown;
    });
  }
}
