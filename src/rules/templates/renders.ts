import type { Interpolation, Variable } from '../../hcl/syntax.ts';
import { nodesAt } from '../../hcl/tree.ts';
import type { FileUse } from '../../module/evaluation/observer.ts';
import { flatText } from '../../module/evaluation/pieces.ts';
import type { Scope } from '../../module/evaluation/scope.ts';
import { namesPassed, namesUsedBy } from '../../module/functions/templates.ts';
import { memoize } from '../../module/memoize.ts';
import type { Module } from '../../module/module.ts';
import { survey } from '../../module/survey.ts';
import type { Severity } from '../finding.ts';
import type { Report } from '../rule.ts';
import { isForeign, isForeignName } from './placeholders.ts';

/** A call that renders a template which could be read. */
export interface Render {
  use: FileUse;
  /** The template's own. */
  scope: Scope;
  text: string;
  parsed: NonNullable<NonNullable<FileUse['render']>['parsed']>;
  /** For a fault that stops the rendering. */
  severity: Severity;
  related: Report['related'];
}

export const rendersIn = memoize((module: Module): Render[] => {
  const { files } = survey(module);
  const named = new Set(files.flatMap(({ use }) => (use.found === 'guessed' ? [] : use.path)));
  const seen = new Set<string>();
  return files.flatMap(({ use, scope }) => {
    const parsed = use.render?.parsed;
    const key = `${use.call.file} ${use.call.start} ${use.path}`;
    // A file that fits an unknown path, but that another call names, is likely to be that call's alone.
    if (!parsed || seen.has(key) || (use.found === 'guessed' && named.has(use.path))) return [];
    seen.add(key);
    const text = use.source && 'text' in use.source ? use.source.text : flatText(scope.pieces ?? []);
    const severity = scope.guard ? 'info' : scope.uncertain ? 'warning' : 'error';
    return { use, scope, text, parsed, severity, related: [{ location: use.call, message: 'Rendered here.' }] };
  });
});

export interface MissingName {
  variable: Variable;
  passed: Set<string>;
  /** The `${…}` that starts with the name. */
  sequence?: Interpolation;
  isForeign: boolean;
}

const MAX_MISSING = 100;

/** The uses of names that the call does not pass. Terraform rejects them even in a branch that is not taken. */
export const missingNames = memoize(({ use, parsed, text }: Render): MissingName[] => {
  const passed = namesPassed(use.render!.variables);
  // A broken loop binds no names.
  const isBroken = parsed.errors.some((error) => !isForeign(text, error));
  const missing = passed && !isBroken ? namesUsedBy(parsed.expression).filter(({ name }) => !passed.has(name)) : [];
  return missing.slice(0, MAX_MISSING).map((variable) => {
    const around = nodesAt(parsed.expression, variable.start).findLast((node) => node.kind === 'interpolation');
    const sequence = around?.value.start === variable.start ? around : undefined;
    const differsInCase = [...passed!].some((name) => name.toLowerCase() === variable.name.toLowerCase());
    return {
      variable,
      passed: passed!,
      sequence,
      isForeign: !!sequence && !differsInCase && isForeignName(variable.name, text),
    };
  });
});
