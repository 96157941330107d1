import { type Address, parseAddress } from '../flow/address.ts';
import { parseLoggedProblem, type Problem } from './problem.ts';
import { recognize, type Failure } from './failures.ts';
import type { Destroy, Panic, Tolerated } from './read/events.ts';
import { type Listener, readLog } from './read/reader.ts';

export interface ToleratedProblem extends Problem {
  resource: string;
  address: Address;
  phase: Tolerated['phase'];
  line: number;
}

interface KeyedProblem {
  key: string;
  problem: Problem;
}

/** What a log shows, each event once. It grows with the number of distinct events, not with the log. */
export class Evidence implements Listener {
  readonly failures = new Map<string, Failure>();
  readonly panics = new Map<string, Panic>();
  /** By resource instance, then by phase and attribute. */
  readonly warnings = new Map<string, { line: number; address: Address; problems: Map<string, ToleratedProblem> }>();
  readonly destroys = new Map<string, Destroy>();
  hasWarnLevel = false;
  private readonly recent: Record<Tolerated['phase'], Map<string, KeyedProblem>> = {
    plan: new Map(),
    apply: new Map(),
    refresh: new Map(),
  };

  static async of(chunks: Parameters<typeof readLog>[0]): Promise<Evidence> {
    const evidence = new Evidence();
    await readLog(chunks, evidence);
    return evidence;
  }

  get isEmpty(): boolean {
    return this.failures.size + this.panics.size + this.warnings.size === 0;
  }

  diagnostic(diagnostic: Parameters<typeof recognize>[0]): void {
    const failure = recognize(diagnostic);
    if (!failure) return;
    const key = [failure.kind, failure.resource, failure.subject, failure.problem?.attribute].join('\n');
    if (!this.failures.has(key)) this.failures.set(key, structuredClone(failure));
  }

  panic(panic: Panic): void {
    // TF_LOG prints a trace as it comes, and Terraform prints it again at the end. Either may be cut short.
    const top = panic.frames.find(({ function: name }) => !/^(?:runtime\.|panic$)/.test(name));
    const key = `${panic.message}\n${top ? `${top.file}:${top.line}` : ''}`;
    const bare = `${panic.message}\n`;
    const known = this.panics.get(key) ?? this.panics.get(bare);
    if (!top && [...this.panics.values()].some(({ message }) => message === panic.message)) return;
    this.panics.delete(bare);
    const frames = known && known.frames.length >= panic.frames.length ? known.frames : panic.frames;
    this.panics.set(key, { ...panic, ...known, plugin: known?.plugin ?? panic.plugin, frames });
  }

  tolerated({ resource, phase, line, problems }: Tolerated): void {
    this.hasWarnLevel = true;
    let entry = this.warnings.get(resource);
    if (!entry) this.warnings.set(resource, (entry = { line, address: parseAddress(resource)!, problems: new Map() }));
    for (const text of problems) {
      const { key, problem } = this.parse(phase, text);
      // A later copy may be whole.
      const known = entry.problems.get(key);
      if (known && (!known.isCut || problem.isCut)) continue;
      entry.problems.set(key, { resource, address: entry.address, phase, line, ...problem });
    }
  }

  /** The resources of one type have mostly the same problems, so the latest are remembered. */
  private parse(phase: Tolerated['phase'], text: string): KeyedProblem {
    const recent = this.recent[phase];
    const known = recent.get(text);
    if (known) return known;
    // Each change during apply is evidence: of another element of a set, or of a later run in the same log.
    const key = `${phase} ${text.slice(0, phase === 'apply' ? 500 : text.indexOf(': ') + 1 || 80)}`;
    const parsed = { key, problem: parseLoggedProblem(text) };
    // A slice of a long line would keep all of it in memory.
    if (text.length > 2000) return structuredClone(parsed);
    if (recent.size >= 5000) recent.clear();
    recent.set(text, parsed);
    return parsed;
  }

  destroy(destroy: Destroy): void {
    if (destroy.id !== undefined || !this.destroys.has(destroy.resource)) this.destroys.set(destroy.resource, destroy);
  }

  warnLevel(): void {
    this.hasWarnLevel = true;
  }
}
