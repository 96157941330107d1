import { equality, Facts, not, type Truth } from '../facts.ts';
import { GivenUp, MAX_NESTING, TOO_DEEP } from '../limits.ts';
import * as t from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import { expand, valueOf, valueStyle, wordsOf, type Scope, type Variable } from './expand.ts';
import { findOutside, parseMakefile, type Assignment, type Line } from './parse.ts';

export interface Target {
  prerequisites: string[];
  recipe: t.Text[];
  assignments: Assignment[];
}

/** A makefile as Make has it after reading, before any recipe runs. */
export class Makefile implements Scope {
  variables: Map<string, Variable>;
  exported: Set<string>;
  exportsAll = false;
  readonly targets = new Map<string, Target>();
  readonly cwd: string | undefined;
  private facts = new Facts();

  /** `overrides` are the variables on the command line, which a makefile cannot change. */
  constructor(
    readonly trace: Trace,
    private readonly process: Process,
    private readonly overrides: Process['env'],
  ) {
    this.variables = new Map([...process.env, ...overrides]);
    this.exported = new Set(this.variables.keys());
    this.cwd = process.cwd;
  }

  /** The same makefile, with variables of its own. */
  fork(): Makefile {
    this.trace.handle(this.variables);
    const own = { variables: new Map(this.variables), exported: new Set(this.exported) };
    return Object.assign(Object.create(Makefile.prototype) as Makefile, this, own);
  }

  get environment(): Process['env'] {
    this.trace.handle(this.variables);
    const env: Process['env'] = new Map();
    for (const [name, variable] of this.variables) {
      if (!this.exported.has(name) && !(this.exportsAll && /^TF_|^[A-Z_]+$/.test(name))) continue;
      const value = variable.isLazy && t.word(valueOf(this, name)!, variable.site.location, valueStyle);
      env.set(name, { ...variable, ...value });
    }
    return env;
  }

  read(source: t.Text): void {
    /** For each open conditional: whether its lines count, and whether an earlier branch's did. */
    const open: { active: boolean; taken: boolean }[] = [];
    let current: Target[] = [];
    for (const line of parseMakefile(source)) {
      if (line.kind === 'directive' && /^(?:if|else|endif)/.test(line.name)) {
        const before = line.name.startsWith('if') ? { taken: open.some(({ active }) => !active) } : open.pop();
        if (line.name === 'endif' || !before) continue;
        const active =
          !before.taken &&
          this.holds(line.name === 'else' ? line.rest : [...t.literal(`${line.name} `, source[0]!), ...line.rest]);
        if (open.push({ active, taken: before.taken || active }) > MAX_NESTING) throw new GivenUp(TOO_DEEP);
      } else if (open.some(({ active }) => !active)) continue;
      else if (line.kind === 'recipe') for (const target of current) target.recipe.push(line.text);
      else if (line.kind === 'rule') current = this.addRule(line);
      else if (line.kind === 'assignment') this.assign(line);
      else if (line.kind === 'directive') this.direct(line.name, this.names(line.rest));
      else expand(this, line.text);
    }
  }

  assign({ name: written, operator, value, exported }: Assignment): void {
    const name = t.flat(expand(this, written));
    const before = this.variables.get(name);
    if (exported) this.exported.add(name);
    if (!written[0] || this.overrides.has(name) || (operator === '?=' && before)) return;
    const location = t.extent(value, { ...written.at(-1)!, start: written.at(-1)!.end });
    const isLazy = operator === '+=' ? (before?.isLazy ?? !before) : !operator.startsWith(':');
    // `NAME ?=` alone says that the caller gives the value.
    const isUnknown = operator === '!=' || (operator === '?=' && (!t.flat(value) || this.trace.choose([false, true])));
    const own = t.word(
      isUnknown ? t.hole(`$(${name})`, location) : isLazy ? value : expand(this, value),
      location,
      valueStyle,
    );
    const text = operator === '+=' && before ? [...before.text, ...t.literal(' ', location), ...own.text] : own.text;
    this.variables.set(name, { text, site: own.site, isLazy, name: t.respell(written, name)[0] });
  }

  private names(text: t.Text): string[] {
    return wordsOf(expand(this, text)).map(t.flat);
  }

  private addRule({ targets, prerequisites, recipe, assignment }: Extract<Line, { kind: 'rule' }>): Target[] {
    return this.names(targets).map((name) => {
      const target = this.targets.get(name) ?? { prerequisites: [], recipe: [], assignments: [] };
      this.targets.set(name, target);
      if (assignment) target.assignments.push(assignment);
      else target.prerequisites.push(...this.names(prerequisites));
      if (recipe && !assignment) target.recipe.push(recipe);
      if (name === '.EXPORT_ALL_VARIABLES') this.exportsAll = true;
      return target;
    });
  }

  private direct(directive: string, names: string[]): void {
    if (directive === 'export' && (!names.length || names.includes(t.HOLE))) this.exportsAll = true;
    for (const name of names) {
      if (directive === 'export') this.exported.add(name);
      else if (directive === 'unexport') this.exported.delete(name);
      else this.trace.step(() => this.read(this.trace.read(this.process, name) ?? []));
    }
  }

  private holds(condition: t.Text): boolean {
    const source = t.flat(condition);
    const [start, negated, kind] = /^if(n?)(eq|def)\s*/.exec(source) ?? [];
    if (!start) return true;
    const comma = source[start.length] === '(' ? findOutside(source, /,/, start.length + 1)?.index : undefined;
    let truth: Truth = {};
    if (kind === 'def') {
      const name = source.slice(start.length);
      truth = not(equality(valueOf(this, name) ?? t.hole(`$(${name})`, condition[0]!), []));
    } else if (comma) {
      const side = (from: number, to: number): t.Text => t.trim(expand(this, t.slice(condition, from, to)));
      truth = equality(side(start.length + 1, comma), side(comma + 1, source.length - 1));
    }
    const answer = this.facts.answer(negated ? not(truth) : truth);
    const outcome = typeof answer === 'boolean' ? answer : this.trace.choose([true, false]);
    this.facts = this.facts.assuming(answer, outcome);
    return outcome;
  }
}
