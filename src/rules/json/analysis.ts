import { attributeOf } from '../../hcl/tree.ts';
import { World } from '../../module/evaluation/world.ts';
import { Evaluator } from '../../module/evaluator.ts';
import { defaultInputs } from '../../module/inputs.ts';
import { anyInstance, instancesOf } from '../../module/instances.ts';
import { memoize } from '../../module/memoize.ts';
import type { Module } from '../../module/module.ts';
import { callsOf } from '../../module/surroundings.ts';
import { survey } from '../../module/survey.ts';
import type { Finding } from '../finding.ts';
import type { Report, Rule } from '../rule.ts';
import { sourceText } from '../source-text.ts';
import { keyOf, when } from './conditions.ts';
import { explore, Explorer, isLoose, type Exploration, type Origin } from './exploration.ts';
import { resourceTypeOf, rootsOf, type Root } from './roots.ts';
import { summarize } from './summary.ts';

/** For all of a module's strings together. The largest public modules tried take about a tenth of it. */
const MAX_STEPS = 5_000_000;

/** The first finding at each place. */
function byPlace(findings: Finding[]): Map<string, Finding> {
  const first = new Map<string, Finding>();
  for (const finding of findings) if (!first.has(keyOf(finding))) first.set(keyOf(finding), finding);
  return first;
}

/** A variable's name or default suggests plain text, but a caller shows that the module takes its values as JSON. */
function isEncodedByCaller(module: Module, { rule, severity, location }: Finding): boolean {
  if (rule !== 'json-unquoted-value' || severity !== 'warning') return false;
  const name = /^\$\{~?\s*(?:var\.)?([\w-]+)\s*~?\}$/.exec(sourceText(module.workspace, location))?.[1];
  return (name ? callsOf(module) : []).some(({ block, file }) => {
    const given = attributeOf(block, name!) ?? block;
    return file.text.slice(given.start, given.end).includes('jsonencode(');
  });
}

/** A module's findings with its variables unknown or at their defaults, and the arguments that hold JSON text. */
export const ownAnalysis = memoize((module: Module): { findings: Map<string, Finding>; jsonRoots: Root[] } => {
  const roots = rootsOf(module);
  const [delivered, fragments] = [new Set<Origin>(), new Set<Origin>()];
  const jsonRoots: Root[] = [];
  let steps = 0;
  const check = (root: Root): Exploration['found'] => {
    if (steps > MAX_STEPS) return [];
    const result = explore(module, root, delivered);
    steps += result.steps;
    for (const origin of result.delivered) delivered.add(origin);
    for (const origin of result.fragments) fragments.add(origin);
    if (result.holdsJson) jsonRoots.push(root);
    return result.found;
  };
  const used = roots.filter((root) => !isLoose(root)).flatMap(check);
  const loose = roots.filter(isLoose).flatMap(check);
  const whole = loose.filter(({ origin, decoded }) => decoded || !fragments.has(origin));
  const findings = [...used, ...whole].flatMap(({ finding }) => (isEncodedByCaller(module, finding) ? [] : finding));
  return { findings: byPlace(findings), jsonRoots };
});

/** Checks the JSON in the local modules that one calls, with the arguments that it gives them. */
function* findingsInCalls(module: Module): Iterable<Finding> {
  for (const call of module.calls.values()) {
    const called = module.called(call);
    if (!called) continue;
    for (const root of rootsOf(called)) {
      // A local value or an output may be a fragment, unless a function takes it as a whole.
      const isArgument = !!resourceTypeOf(root.declaration);
      if (!isArgument && !summarize(root.expression).takes) continue;
      const caller = new Evaluator(module, {
        inputs: defaultInputs(module),
        world: new World(() => 0),
        survey: survey(module).evaluator,
      });
      const instances = instancesOf(caller, call);
      const scope = instances ? instances[0]?.scope : anyInstance(caller, call);
      const explorer = new Explorer(called, root);
      const child = scope && caller.child(call, scope, explorer.collector);
      const related = { location: { file: call.file.path, ...call.block.header }, message: 'Called here.' };
      const trials = child ? explorer.trials(child).filter(({ decoded }) => isArgument || decoded) : [];
      for (const finding of trials.flatMap((trial) => trial.findings)) {
        if (ownAnalysis(called).findings.has(keyOf(finding))) continue;
        const warning = when(finding, `with the arguments of ${call.address}`);
        yield { ...warning, related: [related, ...(finding.related ?? [])] };
      }
    }
  }
}

const findingsOf = memoize((module: Module): Finding[] => [
  ...byPlace([...ownAnalysis(module).findings.values(), ...findingsInCalls(module)]).values(),
]);

/** The rules about JSON text share one analysis, and each takes its own findings from it. */
export function jsonRule(id: string, summary: string): Rule {
  return { id, summary, checkModule: (module): Report[] => findingsOf(module).filter(({ rule }) => rule === id) };
}
