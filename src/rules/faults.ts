import type { Expression } from '../hcl/syntax.ts';
import { attributeOf, dottedNames } from '../hcl/tree.ts';
import { canHold } from '../module/checks.ts';
import type { Fault } from '../module/evaluation/observer.ts';
import type { Scope } from '../module/evaluation/scope.ts';
import { memoize } from '../module/memoize.ts';
import type { Module } from '../module/module.ts';
import { asUsed, runsOf, type Run } from '../module/runs.ts';
import { blocksOf, survey } from '../module/survey.ts';
import { textOf, type Value } from '../module/value.ts';
import { nearName } from './values/near-name.ts';

interface Met {
  fault: Fault;
  scope: Scope;
  run?: Run;
}

const isFilled = (value: Value): boolean =>
  'items' in value ? value.items.length > 0 : 'entries' in value && value.entries.size > 0;

/** A resource or module whose count is a condition, such as `var.enabled ? 1 : 0`. */
function isSwitchedOff(target: Expression, { evaluator: { module } }: Scope): boolean {
  const names = dottedNames(target) ?? [];
  const declaration = names[0] === 'module' ? module.calls.get(names[1] ?? '') : module.resources.get(names.join('.'));
  const count = declaration && attributeOf(declaration.block, 'count')?.value;
  const variable = count?.kind === 'conditional' ? dottedNames(count.condition) : undefined;
  return variable?.[0] === 'var' && variable.length === 2;
}

/** An attribute inside a variable, as against a whole variable whose default is null. */
const isOmitted = (target: Expression): boolean => (dottedNames(target)?.length ?? 0) > 2;

/** Whether a fault that given values cause is the code's, and not a sign that a caller must still supply a value. */
function counts(fault: Fault, scope: Scope, { isChosen, isComplete }: Run): boolean {
  switch (fault.kind) {
    case 'past-end':
      return fault.length > 0 || isChosen || (isComplete && isSwitchedOff(fault.node.target, scope));
    case 'not-held':
      return isChosen || (isFilled(fault.target) && !!textOf(fault.key));
    case 'wrong-shape':
      if (fault.value.kind === 'null') return isChosen || isComplete;
      return isChosen || isFilled(fault.value);
    case 'duplicate-key':
      return isChosen || !!textOf(fault.key);
    case 'wrong-key':
      return isChosen || (isFilled(fault.target) && !!textOf(fault.key));
    case 'unequal-lengths':
      return (fault.keys > 0 && fault.values > 0) || isChosen;
    case 'no-member': {
      const { target, node } = fault;
      const name = textOf(fault.key);
      if (!('entries' in target) || !target.entries.size || !(isChosen || name)) return false;
      if (target.kind === 'map' || node.kind === 'index' || isChosen || isComplete) return true;
      // Where the type is `any`, a caller may bring more attributes than the default has.
      return !!nearName(name!, [...target.entries.keys()]);
    }
    case 'not-text':
      if (fault.value.kind !== 'null' || isChosen) return true;
      return !!scope.template || fault.inHeredoc;
    case 'for-each':
      return fault.value.kind !== 'null' || isChosen || isComplete;
    case 'null-access':
      return isChosen || isOmitted(fault.node.target);
    default:
      return false;
  }
}

/** A module whose own checks reject its defaults is never run with them. */
function isRefused({ isChosen, caller }: Run, { evaluator, file }: Scope): boolean {
  const blocks = blocksOf(evaluator.module).map(({ block }) => block);
  return !isChosen && !caller && !canHold(evaluator.scope(file), blocks);
}

const countedIn = (run: Run): Met[] =>
  run.faults.flatMap(({ fault, scope }) =>
    !scope.uncertain && counts(fault, scope, run) ? { fault, scope, run } : [],
  );

const nodesOf = (met: Met[]): Set<Fault['node']> => new Set(met.map(({ fault }) => fault.node));

/** The faults to report, once for each place. */
export const faultsOf = memoize((module: Module): Met[] => {
  const { faults, worked } = survey(module);
  const met: Met[] = faults.filter(({ fault, scope }) => {
    if (!scope.uncertain) return true;
    // An unknown condition may well keep away the elements for which this fails.
    const isBlank =
      fault.kind === 'null-access' ||
      ('value' in fault && fault.value.kind === 'null') ||
      fault.kind === 'duplicate-key' ||
      (fault.kind === 'past-end' && !fault.length) ||
      (fault.kind === 'not-held' && !isFilled(fault.target));
    return !isBlank && !scope.fallback && !worked.has(fault.node);
  });
  const surveyed = nodesOf(met);
  for (const run of runsOf(module)) {
    const counted = countedIn(run).filter(({ fault }) => !surveyed.has(fault.node));
    if (!counted[0] || isRefused(run, counted[0].scope)) continue;
    const remaining = nodesOf(asUsed(module, run).flatMap(countedIn));
    met.push(...counted.filter(({ fault }) => remaining.has(fault.node)));
  }
  const seen = new Set<Fault['node']>();
  return met.filter(({ fault }) => !seen.has(fault.node) && seen.add(fault.node));
});
