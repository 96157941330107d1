import type { Attribute, Block, Body } from '../hcl/syntax.ts';
import { attributeOf, dottedNames } from '../hcl/tree.ts';
import { anyElement, elementsOf, expand, type Element } from './evaluation/elements.ts';
import { evaluate } from './evaluation/evaluate.ts';
import { truthOf } from './evaluation/operators.ts';
import { bind, maybe, type Scope } from './evaluation/scope.ts';
import { meets } from './evaluation/shapes.ts';
import type { Evaluator } from './evaluator.ts';
import type { Declaration } from './module.ts';
import { NUMBER } from './types.ts';
import { kindOf, number, numberOf, unknown, type Value } from './value.ts';

export interface Instance {
  /** Absent without `count` or `for_each`. */
  key?: Value;
  scope: Scope;
}

/** A block with more instances is treated as one whose number is unknown. */
const MAX_INSTANCES = 2000;

const record = (entries: Record<string, Value>): Value => ({
  kind: 'object',
  entries: new Map(Object.entries(entries)),
});
const bindElement = (scope: Scope, name: string, element: Element): Scope => bind(scope, name, record({ ...element }));

type Subject = Pick<Declaration, 'block' | 'file'>;

/** The `count` or `for_each` of a block that can have one, and its value. */
export function repetitionOf(
  evaluator: Evaluator,
  subject: Subject,
): { attribute: Attribute; value: Value } | undefined {
  if (!/^(?:resource|data|ephemeral|module|import|provider)$/.test(subject.block.type)) return undefined;
  const attribute = attributeOf(subject.block, 'count') ?? attributeOf(subject.block, 'for_each');
  return (
    attribute && { attribute, value: evaluator.valueOf(attribute, evaluator.module.fileOf(subject, attribute).path) }
  );
}

/** OpenTofu's `lifecycle { enabled = … }`. */
function switchOf({ blocks }: Block): Attribute | undefined {
  const lifecycle = blocks.find(({ type }) => type === 'lifecycle');
  return lifecycle && attributeOf(lifecycle, 'enabled');
}

/** The instances of a top-level block, or nothing when they are not known. */
export function instancesOf(evaluator: Evaluator, subject: Subject): Instance[] | undefined {
  const scope = evaluator.scope(subject.file.path);
  const repetition = repetitionOf(evaluator, subject);
  if (!repetition) {
    const enabled = switchOf(subject.block);
    const isOn = !enabled || truthOf(scope, evaluator.valueOf(enabled, subject.file.path));
    return isOn === undefined ? undefined : isOn ? [{ scope }] : [];
  }
  const { attribute, value } = repetition;
  if (attribute.name === 'count') {
    const length = numberOf(value);
    if (length === undefined || length < 0 || length > MAX_INSTANCES || !evaluator.spend(length)) return undefined;
    return Array.from({ length }, (_, i) => ({
      key: number(i),
      scope: bind(scope, 'count', record({ index: number(i) })),
    }));
  }
  const collection = expand(scope, value, 'map');
  const elements = collection && elementsOf(collection);
  if (!elements || elements.length > MAX_INSTANCES || !evaluator.spend(elements.length)) return undefined;
  // A list is an error here, which has its own finding.
  if (subject.block.type !== 'import' && (kindOf(value) === 'list' || kindOf(value) === 'tuple')) return undefined;
  return elements.map((element) => ({ key: element.key, scope: bindElement(scope, 'each', element) }));
}

/** A scope that holds for every instance of a top-level block. */
export function anyInstance(evaluator: Evaluator, subject: Subject): Scope {
  const scope = evaluator.scope(subject.file.path);
  const repetition = repetitionOf(evaluator, subject);
  if (!repetition) return scope;
  if (repetition.attribute.name === 'count') return bind(scope, 'count', record({ index: unknown(NUMBER) }));
  return bindElement(scope, 'each', anyElement(scope, repetition.value));
}

function iteratorName(dynamic: Block): string {
  const iterator = attributeOf(dynamic, 'iterator');
  return (iterator && dottedNames(iterator.value)?.[0]) ?? dynamic.labels[0]?.name ?? '';
}

/** The scopes of a dynamic block's content. When they are not `exact`, one stands for all. */
export function dynamicScopes(scope: Scope, dynamic: Block, merged = false): { scopes: Scope[]; exact: boolean } {
  const forEach = attributeOf(dynamic, 'for_each');
  const value = forEach ? evaluate(forEach.value, scope) : unknown(NUMBER);
  if (forEach) meets(scope, value, { node: forEach.value, given: forEach.value, shape: 'collection' });
  const known = merged ? undefined : expand(scope, value);
  const name = iteratorName(dynamic);
  if (!known) return { scopes: [bindElement(maybe(scope), name, anyElement(scope, value))], exact: false };
  return { scopes: elementsOf(known).map((element) => bindElement(scope, name, element)), exact: true };
}

/** Arguments that hold addresses, keywords or types rather than values, by the type of their block. */
const NOT_VALUES = new Map([
  ...['resource', 'data', 'ephemeral'].map((type): [string, RegExp] => [type, /^provider$/]),
  ...['moved', 'removed', 'import'].map((type): [string, RegExp] => [type, /^(?:from|to|provider)$/]),
  ['module', /^providers$/],
  ['variable', /^type$/],
  ['output', /^type$/],
  ['provisioner', /^(?:when|on_failure)$/],
  ['lifecycle', /^/],
  ['required_providers', /^/],
]);

export const holdsValue = (block: Block, { name }: Attribute): boolean =>
  name !== 'depends_on' && !NOT_VALUES.get(block.type)?.test(name);

/** Visits the arguments in a block's nested blocks, once for each round of the dynamic blocks around them. */
export function forEachNested(
  scope: Scope,
  body: Body,
  visit: (attribute: Attribute, scope: Scope, parent: Block) => void,
  wants: (block: Block) => boolean = () => true,
): void {
  for (const block of body.blocks) {
    if (!wants(block)) continue;
    const isDynamic = block.type === 'dynamic';
    for (const inner of isDynamic ? dynamicScopes(scope, block).scopes : [scope]) {
      if (!inner.evaluator.spend(1)) return;
      if (!isDynamic)
        for (const attribute of block.attributes) if (holdsValue(block, attribute)) visit(attribute, inner, block);
      forEachNested(inner, block, visit, wants);
    }
  }
}
