import type { Fault } from '../module/evaluation/observer.ts';
import { locate, type Scope } from '../module/evaluation/scope.ts';
import { memoize } from '../module/memoize.ts';
import type { Module } from '../module/module.ts';
import { runsOf, type Run } from '../module/runs.ts';
import { survey } from '../module/survey.ts';
import { textOf } from '../module/value.ts';
import type { Report, Rule } from './rule.ts';
import { excerpt } from './source-text.ts';

interface Met {
  fault: Fault;
  scope: Scope;
  run?: Run;
}

/** Whether a fault that given values cause is the code's, and not a sign that a caller must still supply a value. */
function counts(fault: Fault, scope: Scope, { isChosen }: Run): boolean {
  switch (fault.kind) {
    case 'past-end':
      return fault.length > 0 || isChosen;
    case 'unequal-lengths':
      return (fault.keys > 0 && fault.values > 0) || isChosen;
    case 'no-member': {
      const { target, node } = fault;

      return (
        'entries' in target &&
        target.entries.size > 0 &&
        (target.kind === 'map' || node.kind === 'index') &&
        (isChosen || !!textOf(fault.key))
      );
    }
    case 'not-text':
      return fault.value.kind !== 'null' || isChosen || !!scope.template || fault.inHeredoc;
    case 'for-each':
      return true;
    case 'null-access':
      return isChosen;
    default:
      return false;
  }
}

const faultsOf = memoize((module: Module): Met[] => {
  const { faults, worked } = survey(module);
  const met: Met[] = faults.filter(({ fault, scope }) => {
    if (!scope.uncertain) return true;
    // An unknown condition may well keep away the elements for which this fails.
    const isBlank =
      fault.kind === 'null-access' ||
      (fault.kind === 'not-text' && fault.value.kind === 'null') ||
      (fault.kind === 'past-end' && !fault.length);
    return !isBlank && !scope.fallback && !worked.has(fault.node);
  });
  for (const run of runsOf(module)) {
    for (const { fault, scope } of run.faults)
      if (!scope.uncertain && counts(fault, scope, run)) met.push({ fault, scope, run });
  }
  const seen = new Set<Fault['node']>();
  return met.filter(({ fault }) => !seen.has(fault.node) && seen.add(fault.node));
});

/** Quotes the source of a node. */
export type Quote = (span: { start: number; end: number }) => string;

type Explanation = Pick<Report, 'message' | 'fixes'> & { at?: { start: number; end: number } };

/** A rule that reports some of the errors that evaluation meets. */
export function faultRule(
  id: string,
  summary: string,
  explain: (fault: Fault, quote: Quote, scope: Scope) => Explanation | undefined,
): Rule {
  return {
    id,
    summary,
    *checkModule(module) {
      for (const { fault, scope, run } of faultsOf(module)) {
        const explanation = explain(fault, (span) => excerpt(module.workspace, locate(scope, span)), scope);
        if (!explanation) continue;
        const related = [
          ...(scope.template ? [{ location: scope.template.call, message: 'Rendered here.' }] : []),
          ...(run?.caller
            ? [
                {
                  location: {
                    file: run.caller.file.path,
                    start: run.caller.block.header.start,
                    end: run.caller.block.header.end,
                  },
                  message: 'Called here.',
                },
              ]
            : []),
        ];
        yield {
          severity: run || scope.uncertain ? 'warning' : 'error',
          location: locate(scope, explanation.at ?? fault.node),
          message: run ? `${explanation.message} This happens ${run.given}.` : explanation.message,
          fixes: scope.pieces || scope.file.endsWith('.tf.json') ? undefined : explanation.fixes,
          related,
        };
      }
    },
  };
}
