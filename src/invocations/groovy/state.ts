import type { Span } from '../../hcl/syntax.ts';
import type { Location } from '../../module/files.ts';
import { filtered, stringOf, unknown, type Data } from '../data.ts';
import { Facts } from '../facts.ts';
import * as t from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import type { Closure } from './syntax.ts';

/** Maps each name in sight to its cell. Cells are kept apart, so that a branch can have its own copy of them. */
export type Scope = { cells: Map<string, symbol>; outer?: Scope };
export type Value = Data<{ kind: 'closure'; node: Closure; scope: Scope }>;

/** A pipeline's state at one point of one way through it. */
export class Groovy implements Process {
  readonly globals: Scope = { cells: new Map() };
  scope = this.globals;
  values = new Map<symbol, Value>();
  env: Process['env'];
  cwd: string | undefined;
  locate: Process['locate'];
  params = new Map<string, Value>();
  readonly functions = new Map<string, Closure>();
  readonly called = new Set<Closure>();
  facts = new Facts();
  ended?: string;
  result?: Value;
  /** The running function may have given its result already. */
  mayHaveReturned = false;

  constructor(
    readonly trace: Trace,
    readonly source: t.Text,
    process: Process,
  ) {
    ({ env: this.env, cwd: this.cwd, locate: this.locate } = process);
  }

  copy(): Groovy {
    this.trace.handle({ size: this.values.size + this.env.size });
    return Object.assign(Object.create(Groovy.prototype) as Groovy, this, {
      values: new Map(this.values),
      env: new Map(this.env),
    });
  }

  blur(other: Groovy): void {
    const open = t.hole('…', this.source[0]!);
    for (const [cell, value] of this.values)
      if (other.values.has(cell) && other.values.get(cell) !== value) this.values.set(cell, stringOf(open));
    for (const [name, word] of this.env) if (other.env.get(name) !== word) this.env.set(name, { ...word, text: open });
    this.mayHaveReturned ||= other.ended === 'return';
    this.result = undefined;
  }

  text({ start, end }: Span): t.Text {
    return t.slice(this.source, start, end);
  }

  at(node: Span): Location {
    return t.extent(this.text(node), this.source[0]!);
  }

  unknown(node: Span): Value {
    const source = t.flat(this.text(node));
    return unknown(`\${${source.length > 40 || source.includes('\n') ? '…' : source}}`, this.at(node));
  }

  private cell(name: string): symbol | undefined {
    let scope: Scope | undefined = this.scope;
    while (scope && !scope.cells.has(name)) scope = scope.outer;
    return scope?.cells.get(name);
  }

  get(name: string): Value | undefined {
    const cell = this.cell(name);
    return cell && this.values.get(cell);
  }

  /** A collection that is changed in place changes for every variable that holds it, a caller's too. */
  replace(before: Value, after: Value): Value {
    if (before.kind === 'list' || before.kind === 'map')
      for (const [cell, value] of this.values) if (value === before) this.values.set(cell, after);
    return after;
  }

  set(name: string, value: Value, declares = false): void {
    let cell = declares ? undefined : this.cell(name);
    if (!cell) (declares ? this.scope : this.globals).cells.set(name, (cell = Symbol(name)));
    this.values.set(cell, value);
  }
}

/** A value as Groovy prints it: a collection's strings get no quotes. */
export function printed(value: Value, at: Location): t.Text {
  if ('text' in value) return value.text;
  if (value.kind === 'closure') return t.hole('…', at);
  const mark = (text: string): t.Text => t.because('groovy-collection', t.literal(text, at));
  const members =
    value.kind === 'list'
      ? value.items.map((item) => printed(item, at))
      : [...value.entries].map(([key, item]) => [...mark(`${key}:`), ...printed(item, at)]);
  return [...mark(members.length || value.kind === 'list' ? '[' : '[:'), ...t.join(members, mark(', ')), ...mark(']')];
}

/** A list after a filter that we do not follow. */
export function someOf({ items: all }: Value & { kind: 'list' }): Value | undefined {
  const items = filtered(all);
  return items && { kind: 'list', items, isSample: true };
}
