import type { Block, Expression } from '../../hcl/syntax.ts';
import { heavyLocals } from '../../module/dependencies.ts';
import { World } from '../../module/evaluation/world.ts';
import { Evaluator } from '../../module/evaluator.ts';
import { assignmentOf, defaultInputs, type Inputs } from '../../module/inputs.ts';
import type { Module } from '../../module/module.ts';
import { Reads } from '../../module/reads.ts';
import { survey } from '../../module/survey.ts';
import type { Finding } from '../finding.ts';
import { keyOf, qualified, when } from './conditions.ts';
import { Collector } from './documents.ts';
import { judge } from './judge.ts';
import type { Root } from './roots.ts';
import { searchWorlds } from './search.ts';
import { summarize } from './summary.ts';

/** The expression that made a string. */
export type Origin = Expression | undefined;

/** One rendering of a string, and what is wrong with it. */
interface Trial {
  origin: Origin;
  /** It is handed to a function, and not to an argument. */
  decoded: boolean;
  findings: Finding[];
  world: World;
}

/** What one root gives in every world. It holds on to no module, so that it can outlast an edit. */
export interface Exploration {
  found: (Pick<Trial, 'origin' | 'decoded'> & { finding: Finding })[];
  holdsJson: boolean;
  steps: number;
  /** The strings that reach an argument. */
  delivered: Set<Origin>;
  /** The strings that are only material for others. */
  fragments: Set<Origin>;
  /** For each string that a loose root gave, whether it was passed over as judged elsewhere. */
  skipped: Map<Origin, boolean>;
  reads: Reads;
  block?: Block;
}

/** A local value or a default, which is judged on its own only when nothing is seen to use it. */
export const isLoose = ({ declaration }: Root): boolean => !declaration || declaration.block.type === 'variable';

/** Only those without a finding, since a finding has offsets, which an edit moves. */
const clean = new WeakMap<Expression, Exploration>();

/** Explores a root, unless nothing that it read the last time has changed. */
export function explore(module: Module, root: Root, delivered: Set<Origin>): Exploration {
  const known = clean.get(root.expression);
  const holds = ({ block, skipped, reads }: Exploration): boolean =>
    block === root.declaration?.block &&
    [...skipped].every(([origin, was]) => delivered.has(origin) === was) &&
    reads.holdFor(module);
  if (known && holds(known)) return known;
  const result = new Explorer(module, root, delivered).search();
  if (!result.found.length) clean.set(root.expression, result);
  return result;
}

export class Explorer {
  readonly collector = new Collector();
  private readonly result: Exploration;

  constructor(
    private readonly module: Module,
    private readonly root: Root,
    private readonly deliveredElsewhere = new Set<Origin>(),
  ) {
    this.result = {
      found: [],
      holdsJson: false,
      steps: 0,
      delivered: new Set(),
      fragments: this.collector.fragments,
      skipped: new Map(),
      reads: new Reads(),
      block: root.declaration?.block,
    };
  }

  search(): Exploration {
    const { module, result } = this;
    const [observer, surveyed, reads] = [this.collector, survey(module).evaluator, result.reads];
    const evaluatorIn = (world: World, inputs?: Inputs): Evaluator =>
      new Evaluator(module, { world, inputs, observer, survey: surveyed, reads });
    const trials: Trial[] = [];
    let readsDefaults = false;
    searchWorlds((world) => {
      const evaluator = evaluatorIn(world);
      const found = this.trials(evaluator);
      trials.push(...found);
      readsDefaults ||= evaluator.variablesRead.some((variable) =>
        assignmentOf(module, variable, module.autoVariableFiles),
      );
      result.steps += evaluator.steps;
      return { steps: evaluator.steps, relevant: found.length > 0 };
    });
    const withDefaults = readsDefaults ? this.trials(evaluatorIn(new World(() => 0), defaultInputs(module))) : [];
    const keys = new Set<string>();
    for (const trial of [...trials, ...withDefaults]) {
      const { origin, decoded } = trial;
      for (const found of trial.findings) {
        if (keys.has(keyOf(found))) continue;
        keys.add(keyOf(found));
        const alike = trials.filter((other) => other.origin === origin);
        const finding = withDefaults.includes(trial)
          ? when(found, 'with the default values of the variables')
          : qualified(found, alike);
        result.found.push({ finding, origin, decoded });
      }
    }
    return result;
  }

  /** Judges the root's strings in one world. The evaluator must have the collector as its observer. */
  trials(evaluator: Evaluator): Trial[] {
    const { module, root, collector, result } = this;
    const { reads } = result;
    const { locals } = summarize(root.expression);
    for (const { name } of locals) reads.note(module, 'local', name);
    const borrows = locals.some(({ name }) => heavyLocals(module).has(name));
    const documents = reads.withFiles(module, () => collector.collect(evaluator, root));
    return documents.flatMap((document) => {
      const { origin } = document.value;
      const decoded = !!document.destination.call;
      if (isLoose(root) && !decoded) {
        result.skipped.set(origin, this.deliveredElsewhere.has(origin));
        if (this.deliveredElsewhere.has(origin)) return [];
      }
      // A borrowed value is not explored, so it must still be checked where it is written.
      if (!isLoose(root) && origin && !borrows) result.delivered.add(origin);
      // What is left unrendered in a file is told by the module's names.
      if (origin?.kind === 'call' && origin.name === 'file') reads.note(module, 'names');
      const findings = judge(document, evaluator, collector.loops);
      result.holdsJson ||= !!findings && !decoded;
      return findings ? { origin, decoded, findings, world: evaluator.world! } : [];
    });
  }
}
