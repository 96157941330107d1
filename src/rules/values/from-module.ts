import type { Attribute } from '../../hcl/syntax.ts';
import { dottedNames } from '../../hcl/tree.ts';
import { freeVariables } from '../../hcl/variables.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import { within } from '../../module/evaluation/scope.ts';
import { Evaluator } from '../../module/evaluator.ts';
import { anyInstance, instancesOf } from '../../module/instances.ts';
import { memoize } from '../../module/memoize.ts';
import type { Module } from '../../module/module.ts';
import { UNKNOWN, type Value } from '../../module/value.ts';
import type { ConfigFile } from '../../module/workspace.ts';
import type { Arrival } from './arrival.ts';

const META_ARGUMENTS = /^(?:source|version|count|for_each|providers|depends_on)$/;

/** The parts of an arrival that an attribute in a file gives. */
export function assigned(
  file: ConfigFile,
  { name, nameSpan, value: expression }: Attribute,
  value: Value,
): Pick<Arrival, 'name' | 'nameAt' | 'location' | 'parsed'> {
  return {
    name,
    nameAt: { file: file.path, start: nameSpan.start, end: nameSpan.end },
    location: { file: file.path, start: expression.start, end: expression.end },
    parsed: { expression, value, source: file.text, file: file.path },
  };
}

/** A module's defaults, and the arguments that it gives to local modules. */
export const moduleArrivals = memoize((module: Module): Arrival[] => {
  const { workspace } = module;
  const evaluator = new Evaluator(module);
  const arrivals: Arrival[] = [];
  for (const variable of module.variables.values()) {
    const attribute = variable.default;
    if (!attribute || !variable.hasType || variable.file.errors.length) continue;
    const file = module.fileOf(variable, attribute);
    const value = evaluate(attribute.value, evaluator.scope(file.path));
    arrivals.push({
      ...assigned(file, attribute, value),
      workspace,
      route: 'default',
      name: variable.name,
      module,
      variable,
    });
  }
  for (const call of module.calls.values()) {
    const called = module.called(call);
    if (!called || call.file.errors.length) continue;
    const scope = anyInstance(evaluator, call);
    // `validate` sees a literal even in a call with no instances. A plan evaluates nothing there.
    const isOff = instancesOf(evaluator, call)?.length === 0;
    const neighbours = new Set(call.block.attributes.map(({ name }) => name));
    for (const attribute of call.block.attributes) {
      if (META_ARGUMENTS.test(attribute.name)) continue;
      const [file, variable] = [module.fileOf(call, attribute), called.variables.get(attribute.name)];
      const value =
        variable && variable.type.kind !== 'any' && !(isOff && freeVariables(attribute.value).length)
          ? evaluate(attribute.value, within(scope, { file: file.path }))
          : UNKNOWN;
      const arrival: Arrival = {
        ...assigned(file, attribute, value),
        workspace,
        route: 'argument',
        module: called,
        variable,
        neighbours,
        isPossible: freeVariables(attribute.value).some(({ name }) => name === 'each'),
      };
      const [root, name, more] = dottedNames(attribute.value) ?? [];
      const local = root === 'local' && !more ? module.locals.get(name!) : undefined;
      arrivals.push(
        local ? { ...arrival, isShared: true, parsed: assigned(local.file, local.attribute, value).parsed } : arrival,
      );
    }
  }
  return arrivals;
});
