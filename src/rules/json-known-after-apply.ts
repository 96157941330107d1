import type { Attribute } from '../hcl/syntax.ts';
import { evaluate } from '../module/evaluation/evaluate.ts';
import { afterApplyOf } from '../module/evaluation/unknowns.ts';
import { Evaluator } from '../module/evaluator.ts';
import { forEachNested, anyInstance } from '../module/instances.ts';
import { memoize } from '../module/memoize.ts';
import type { Module } from '../module/module.ts';
import { within, type Scope } from '../module/evaluation/scope.ts';
import type { Reference } from '../module/value.ts';
import { ownAnalysis } from './json/analysis.ts';
import { isParsedAt } from './json/intent.ts';
import type { Rule } from './rule.ts';

export interface LateJson {
  file: string;
  attribute: Attribute;
  reference: Reference;
  /** For a hover as well as a finding. */
  message: string;
}

/** The arguments of resources that hold JSON, and may be unknown while Terraform plans. */
export const lateJsonIn = memoize((module: Module): LateJson[] => {
  const evaluator = new Evaluator(module, { tracksApply: true });
  const written = new Set([...ownAnalysis(module).jsonRoots].map(({ attribute }) => attribute));
  const found = new Map<Attribute, LateJson>();
  for (const resource of module.resources.values()) {
    const resourceType = resource.block.labels[0]!.name;
    const visit = (attribute: Attribute, scope: Scope): void => {
      const { name } = attribute;
      const value = evaluate(attribute.value, scope);
      const encoded =
        value.kind === 'string'
          ? value.pieces.length === 1 && value.pieces[0]!.encodes
          : value.kind === 'unknown' && value.holds === 'json';
      const byName = /json|^(?:assume_role_)?policy$/.test(name) && isParsedAt({ name, resourceType, trail: [name] });
      const reference = encoded || byName || written.has(attribute) ? afterApplyOf(value) : undefined;
      if (!reference) return;
      const message = `${name} may be unknown while Terraform plans, because ${reference.text} may be known only after apply. An SDKv2 provider's StateFunc then receives a placeholder instead of JSON, and some providers crash on it. If yours does, build the JSON from values that are known beforehand, or create what it refers to first.`;
      found.set(attribute, { file: scope.file, attribute, reference, message });
    };
    const scope = anyInstance(evaluator, resource);
    for (const attribute of resource.block.attributes)
      visit(attribute, within(scope, { file: module.fileOf(resource, attribute).path }));
    for (const block of resource.block.blocks) {
      forEachNested(
        within(scope, { file: module.fileOf(resource, block).path }),
        { attributes: [], blocks: [block] },
        visit,
      );
    }
  }
  return [...found.values()];
});

export const jsonKnownAfterApply: Rule = {
  id: 'json-known-after-apply',
  summary: 'A JSON argument depends on a value that may be known only after apply.',
  offByDefault: true,
  checkModule: (module) =>
    lateJsonIn(module).map(({ file, attribute: { nameSpan }, reference, message }) => ({
      severity: 'info',
      location: { file, start: nameSpan.start, end: nameSpan.end },
      message,
      related: [{ location: reference.location, message: 'This may be known only after apply.' }],
    })),
};
