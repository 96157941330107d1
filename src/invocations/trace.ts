import path from 'node:path';
import type { Source } from '../module/files.ts';
import { memoize } from '../module/memoize.ts';
import type { Workspace } from '../module/workspace.ts';
import { partsIn, type AnyData } from './data.ts';
import {
  admit,
  GivenUp,
  MAX_DEPTH,
  MAX_LENGTH,
  MAX_PARTS,
  MAX_PASSED_ON,
  TOO_MANY,
  MAX_STEPS,
  TOO_DEEP,
  TOO_LARGE,
  TOO_LONG,
} from './limits.ts';
import { unmasked } from './paths.ts';
import { wholeFile, type Text, type Word } from './text.ts';

/** What a program inherits. */
export interface Process {
  env: Map<string, Word>;
  /** The `TF_VAR_` variables that its parent has set and does not pass on. */
  unexported?: Map<string, Word>;
  /** Absolute, or unknown. */
  cwd: string | undefined;
  /** The checked folder that holds a path's content when the script runs: they differ in a container. */
  locate: (path: string) => string | undefined;
}

/** A Terraform command, or an environment that is plainly meant for one. */
export interface Invocation extends Process {
  program: 'terraform' | 'tofu' | 'terragrunt';
  /** Absent when the file sets variables and runs no command that we can see. */
  args?: Word[];
  /** A `-var` that starts a command of its own, after a line that was not continued. */
  detached?: Word;
  /** The files that the script has written so far. */
  written: Map<string, Text>;
  /** The script adds configuration files, so the module may declare more than we see. */
  generates: boolean;
}

/** A long script gets fewer passes: each starts only if those before it took fewer steps than this in all. */
const STEPS_BEFORE_PASS = [Infinity, 3000, 800, 800];

/** One text for each version of a file, so that a helper that many scripts source is parsed once. */
const textOfFile = memoize(({ path: file, text }: Source) => wholeFile(file, text));

export interface Passes {
  /** The commands of each pass. */
  passes: Invocation[][];
  /** Why a pass ended early. It completes "This script …". */
  gaveUp?: string;
}

/**
 * One way through a script. Where the way depends on what is unknown, such as a branch or a parameter's default, each
 * pass takes another, so a few passes see every choice without trying every combination.
 */
export class Trace {
  readonly invocations: Invocation[] = [];
  written = new Map<string, Text>();
  generates = false;
  private passes = 1;
  private steps = 0;
  private depth = 0;
  private passedOn = 0;

  private constructor(
    readonly workspace: Workspace,
    private readonly pass: number,
    private readonly parsed: Map<string, unknown>,
  ) {}

  /** The invocations of each pass. A script that runs past the limits yields those found until then. */
  static all(workspace: Workspace, parsed: Map<string, unknown>, run: (trace: Trace) => void): Passes {
    const result: Passes = { passes: [] };
    for (let pass = 0, passes = 1, steps = 0; pass < passes && steps < STEPS_BEFORE_PASS[pass]!; pass++) {
      const trace = new Trace(workspace, pass, parsed);
      try {
        run(trace);
      } catch (error) {
        if (!(error instanceof GivenUp || error instanceof RangeError)) throw error;
        result.gaveUp = error instanceof GivenUp ? error.message : TOO_DEEP;
      }
      // Every pass visits every branch, so a script with no command in this one has none in the next.
      if (trace.invocations.some(({ args, env }) => args ?? [...env.keys()].some((name) => name.startsWith('TF_'))))
        passes = Math.max(passes, trace.passes);
      steps += trace.steps;
      result.passes.push(trace.invocations);
    }
    return result;
  }

  choose<T>(options: readonly T[]): T {
    this.passes = Math.max(this.passes, Math.min(options.length, STEPS_BEFORE_PASS.length));
    return options[this.pass % options.length]!;
  }

  /** Of the states that the arms of a branch leave, one that goes on. */
  survivor<S extends { ended?: unknown }>(states: S[], takesFirst = false): S {
    const live = states.filter((state) => !state.ended);
    return live.length && !takesFirst ? this.choose(live) : (live[0] ?? states[0]!);
  }

  /** Runs every arm on its own copy of the state, and picks one of those that go on. */
  explore<S extends { ended?: unknown; copy(): S }>(state: S, arms: ((state: S) => void)[]): S {
    const states = arms.map(() => state.copy());
    for (const [index, arm] of arms.entries()) arm(states[index]!);
    return states.length ? this.survivor(states) : state;
  }

  /** Counts one step of work, so that loops and recursion end. */
  step<T>(work: () => T): T {
    if (++this.steps > MAX_STEPS) throw new GivenUp(TOO_LONG);
    if (++this.depth > MAX_DEPTH) throw new GivenUp(TOO_DEEP);
    const result = work();
    this.depth--;
    return result;
  }

  /** Counts the work of copying or searching a table of variables. An ordinary one is free. */
  handle({ size }: { size: number }): void {
    if ((this.steps += size >> 6) > MAX_STEPS) throw new GivenUp(TOO_LONG);
  }

  /** Passes a value through, unless repeated doubling has made it huge. */
  bounded(text: Text): Text {
    const length = text.reduce((sum, piece) => sum + piece.text.length, 0);
    this.steps += (text.length >> 2) + (length >> 8);
    if (text.length > MAX_PARTS || length > MAX_LENGTH) throw new GivenUp(TOO_LARGE);
    return text;
  }

  /** As `bounded`, for the result of an expression. */
  boundedData<D extends AnyData>(data: D): D {
    if ('text' in data) this.bounded(data.text);
    else if (partsIn(data) > MAX_PARTS) throw new GivenUp(TOO_LARGE);
    return data;
  }

  /** Parses each source once for all passes. */
  parse<T>(language: string, source: string, parser: (source: string) => T): T {
    const key = `${language}:${source}`;
    if (!this.parsed.has(key)) {
      admit(source);
      this.parsed.set(key, parser(source));
    }
    return this.parsed.get(key) as T;
  }

  read(process: Process, name: string | undefined): Text | undefined {
    const target = resolve(process.cwd, name);
    if (target === undefined) return undefined;
    const file = process.locate(target);
    const source = this.written.has(target) || file === undefined ? undefined : this.workspace.read(file);
    return source && 'text' in source ? textOfFile(source) : this.written.get(target);
  }

  write(process: Process, name: string | undefined, text: Text, append = false): void {
    const target = resolve(process.cwd, name);
    if (target === undefined) return;
    this.handle(this.written);
    const before = append ? (this.read(process, name) ?? []) : [];
    this.written = new Map(this.written).set(target, this.bounded([...before, ...text]));
  }

  invoke({ env, unexported, cwd, locate }: Process, program: Invocation['program'], args?: Word[]): void {
    const { written, generates } = this;
    // Each variable is judged for each command.
    if ((this.passedOn += env.size) > MAX_PASSED_ON) throw new GivenUp(TOO_MANY);
    this.invocations.push({ env: new Map(env), unexported, cwd, locate, program, args, written, generates });
  }
}

export function resolve(cwd: string | undefined, name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  const portable = unmasked(name.replaceAll('\\', '/'));
  return path.isAbsolute(portable) ? path.resolve(portable) : cwd && path.resolve(cwd, portable);
}

/** For a script that runs in the checked folders themselves. */
export const inPlace: Process['locate'] = (target) => target;

export interface Mount {
  at: string;
  /** Unknown when the content comes from elsewhere. */
  from: string | undefined;
}

/** Looks a path up in the deepest mount that holds it; of equals, the last. */
export function mounted(mounts: Mount[], otherwise: Process['locate'] = () => undefined): Process['locate'] {
  const deepestFirst = mounts.toReversed().sort((a, b) => b.at.length - a.at.length);
  return (target) => {
    const mount = deepestFirst.find(({ at }) => !path.relative(at, target).startsWith('..'));
    return mount ? mount.from && path.join(mount.from, path.relative(mount.at, target)) : otherwise(target);
  };
}
