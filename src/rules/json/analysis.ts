import type { Expression } from '../../hcl/syntax.ts';
import { heavyLocals } from '../../module/dependencies.ts';
import { World } from '../../module/evaluation/world.ts';
import { Evaluator } from '../../module/evaluator.ts';
import { assignmentOf, defaultInputs } from '../../module/inputs.ts';
import { anyInstance, instancesOf } from '../../module/instances.ts';
import { memoize } from '../../module/memoize.ts';
import type { Module } from '../../module/module.ts';
import { survey } from '../../module/survey.ts';
import type { Finding } from '../finding.ts';
import type { Report, Rule } from '../rule.ts';
import { Collector, type Document } from './documents.ts';
import { judge } from './judge.ts';
import { rootsOf, type Root } from './roots.ts';
import { searchWorlds } from './search.ts';
import { summarize } from './summary.ts';

/** One rendering of a string, and what is wrong with it. */
interface Trial {
  origin?: Expression;
  findings: Finding[];
  world: World;
}

const keyOf = ({ rule, location }: Finding): string => `${rule} ${location.file} ${location.start}`;

/** For all of a module's strings together. The largest public modules tried take about a tenth of it. */
const MAX_STEPS = 5_000_000;

class Analysis {
  readonly findings = new Map<string, Finding>();
  /** The arguments that hold JSON text. */
  readonly jsonRoots = new Set<Root>();
  private steps = 0;
  private readonly collector = new Collector();
  /** The origins of the strings that reach an argument. */
  private readonly delivered = new Set<Expression | undefined>();

  constructor(private readonly module: Module) {
    const isLoose = ({ declaration }: Root): boolean => !declaration || declaration.block.type === 'variable';
    const roots = rootsOf(module);
    for (const root of roots) if (!isLoose(root)) this.check(root).forEach(({ finding }) => this.add(finding));
    // A local value or a default is judged on its own only when nothing is seen to use it.
    for (const { finding, origin, decoded } of roots.filter(isLoose).flatMap((root) => this.check(root, true))) {
      if (decoded || !this.collector.fragments.has(origin)) this.add(finding);
    }
  }

  /** Checks the JSON in the local modules that this one calls, with the arguments that it gives them. */
  checkCalls(): this {
    for (const call of this.module.calls.values()) {
      const called = this.module.called(call);
      for (const root of called
        ? rootsOf(called).filter(({ declaration }) => declaration?.block.labels.length === 2)
        : []) {
        const world = new World(() => 0);
        const caller = new Evaluator(this.module, {
          inputs: defaultInputs(this.module),
          world,
          survey: survey(this.module).evaluator,
        });
        const instances = instancesOf(caller, call);
        const scope = instances ? instances[0]?.scope : anyInstance(caller, call);
        const child = scope && caller.child(call, scope, this.collector);
        const related = { location: { file: call.file.path, ...call.block.header }, message: 'Called here.' };
        for (const finding of child ? this.trials(child, root).flatMap((trial) => trial.findings) : []) {
          if (ownAnalysis(called!).findings.has(keyOf(finding))) continue;
          const warning = when(finding, `with the arguments of ${call.address}`);
          this.add({ ...warning, related: [related, ...(finding.related ?? [])] });
        }
      }
    }
    return this;
  }

  private add(finding: Finding): void {
    if (!this.findings.has(keyOf(finding))) this.findings.set(keyOf(finding), finding);
  }

  private trials(evaluator: Evaluator, root: Root, isLoose = false): (Trial & { document: Document })[] {
    const borrows = summarize(root.expression).locals.some(({ name }) => heavyLocals(this.module).has(name));
    return this.collector.collect(evaluator, root).flatMap((document) => {
      const { origin } = document.value;
      if (isLoose && !document.destination.call && this.delivered.has(origin)) return [];
      // A borrowed value is not explored, so it must still be checked where it is written.
      if (!isLoose && origin && !borrows) this.delivered.add(origin);
      const findings = judge(document, evaluator, this.collector.loops);
      if (findings && !document.destination.call) this.jsonRoots.add(root);
      return findings ? { origin, findings, world: evaluator.world!, document } : [];
    });
  }

  private check(root: Root, isLoose = false): { finding: Finding; origin?: Expression; decoded: boolean }[] {
    if (this.steps > MAX_STEPS) return [];
    const { module, collector: observer } = this;
    const trials: ReturnType<Analysis['trials']> = [];
    const surveyed = survey(module).evaluator;
    let readsDefaults = false;
    searchWorlds((world) => {
      const evaluator = new Evaluator(module, { world, observer, survey: surveyed });
      const found = this.trials(evaluator, root, isLoose);
      trials.push(...found);
      readsDefaults ||= evaluator.variablesRead.some((variable) =>
        assignmentOf(module, variable, module.autoVariableFiles),
      );
      this.steps += evaluator.steps;
      return { steps: evaluator.steps, relevant: found.length > 0 };
    });
    const options = { world: new World(() => 0), observer, survey: surveyed, inputs: defaultInputs(module) };
    const withDefaults = readsDefaults ? this.trials(new Evaluator(module, options), root, isLoose) : [];
    const results = new Map<string, ReturnType<Analysis['check']>[number]>();
    for (const trial of [...trials, ...withDefaults]) {
      for (const found of trial.findings) {
        if (results.has(keyOf(found))) continue;
        const finding = withDefaults.includes(trial)
          ? when(found, 'with the default values of the variables')
          : qualified(
              found,
              trials.filter(({ origin }) => origin === trial.origin),
            );
        results.set(keyOf(found), { finding, origin: trial.origin, decoded: !!trial.document.destination.call });
      }
    }
    return [...results.values()];
  }
}

function when(finding: Finding, condition?: string): Finding {
  const severity = finding.severity === 'error' ? 'warning' : finding.severity;
  return { ...finding, severity, message: `${finding.message} This happens ${condition ?? 'for some values'}.` };
}

/** A finding that some renderings escape is a warning, and names what the others have in common. */
function qualified(finding: Finding, trials: Trial[]): Finding {
  const key = keyOf(finding);
  const failing = trials.filter(({ findings }) => findings.some((other) => keyOf(other) === key));
  if (failing.length === trials.length) return finding;
  const passing = trials.filter((trial) => !failing.includes(trial));
  const differences = (other: Trial): string[] =>
    [...failing[0]!.world.decisions].flatMap(([name, { choice, says }]) =>
      says && (other.world.decisions.get(name)?.choice ?? choice) !== choice ? says : [],
    );
  const causes = new Set(
    passing
      .map(differences)
      .filter(({ length }) => length === 1)
      .flat(),
  );
  const readable = [...causes]
    .sort()
    .filter((cause) => /^[\w.#-]+ /.test(cause))
    .map((cause) => cause.replace(/#(\d+)/g, '[$1]'));
  return when(finding, readable.length ? `when ${readable.slice(0, 3).join(' and ')}` : undefined);
}

export const ownAnalysis = memoize((module: Module) => new Analysis(module));
const analysis = memoize((module: Module) => ownAnalysis(module).checkCalls());

/** The rules about JSON text share one analysis, and each takes its own findings from it. */
export function jsonRule(id: string, summary: string): Rule {
  return {
    id,
    summary,
    checkModule: (module): Report[] => [...analysis(module).findings.values()].filter(({ rule }) => rule === id),
  };
}
