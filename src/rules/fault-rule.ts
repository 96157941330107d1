import { dottedNames } from '../hcl/tree.ts';
import type { Fault } from '../module/evaluation/observer.ts';
import { locate, type Scope } from '../module/evaluation/scope.ts';
import { isLegacy } from '../module/legacy.ts';
import type { Module } from '../module/module.ts';
import { faultsOf } from './faults.ts';
import type { Report, Rule } from './rule.ts';
import { excerpt } from './source-text.ts';

/** Quotes the source of a node. */
export type Quote = (span: { start: number; end: number }) => string;

type Explanation = Pick<Report, 'message' | 'fixes'> & { at?: { start: number; end: number } };

/** Terraform 0.11 read `a_b.c.id` from the only instance of a resource with a count. */
const worksInLegacy = (fault: Fault, module: Module): boolean =>
  fault.kind === 'wrong-key' &&
  module.resources.has(dottedNames(fault.node.target)?.join('.') ?? '') &&
  isLegacy(module);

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
          severity: worksInLegacy(fault, module) ? 'info' : run || scope.uncertain ? 'warning' : 'error',
          location: locate(scope, explanation.at ?? fault.node),
          message: run ? `${explanation.message} This happens ${run.given}.` : explanation.message,
          fixes: scope.pieces || scope.file.endsWith('.tf.json') ? undefined : explanation.fixes,
          related,
        };
      }
    },
  };
}
