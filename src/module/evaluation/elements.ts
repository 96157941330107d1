import type { Expression, For, ForDirective, Loop } from '../../hcl/syntax.ts';
import { walk } from '../../hcl/tree.ts';
import { memoize } from '../memoize.ts';
import { ANY, NUMBER, STRING, type Type } from '../types.ts';
import { commonType, elementTypes, kindOf, number, string, textOf, UNKNOWN } from '../value.ts';
import type { Mapping, Sequence, Unknown, Value } from '../value.ts';
import { constantValue } from './constant.ts';
import { bind, type Scope } from './scope.ts';
import { identityOf, oneOf, partsOf } from './unknowns.ts';

export interface Element {
  key: Value;
  value: Value;
}

/** A part of an unknown. `step` extends the whole's id. */
export function partOf(whole: Unknown, type: Type, step: string | undefined, example?: Value): Unknown {
  const id = whole.id === undefined || step === undefined ? undefined : whole.id + step;
  return { kind: 'unknown', type, id, example, afterApply: whole.afterApply };
}

const defaultOf = memoize((node: Expression) => constantValue(node));

export function attributeOfType(whole: Unknown, name: string): Unknown | undefined {
  const attribute = whole.type.kind === 'object' ? whole.type.attributes.get(name) : undefined;
  if (!attribute) return undefined;
  let example = whole.example && 'entries' in whole.example ? whole.example.entries.get(name) : undefined;
  // Ids are given only when worlds are explored, and only they need examples.
  if (!example && attribute.default && whole.id !== undefined) example = defaultOf(attribute.default);
  return partOf(whole, attribute.type, `.${name}`, example);
}

/** Any element of an unknown collection, or the one at a position. */
export function elementOf(whole: Unknown, position?: number): Value {
  const examples = whole.example && whole.example.kind !== 'string' ? partsOf(whole.example) : [];
  const step = position === undefined ? undefined : `#${position}`;
  const type = 'element' in whole.type ? whole.type.element : commonType(elementTypes(whole.type));
  const part = partOf(whole, type, step, examples[(position ?? 0) % examples.length]);
  const { element } = whole;
  if (!element) return part;
  return element.kind === 'unknown'
    ? { ...element, id: part.id, afterApply: element.afterApply ?? part.afterApply }
    : element;
}

/**
 * A collection with its elements spelt out: as they are known, as the type gives them, or as the world supposes.
 * A value of no known type is taken for a `presumed`.
 */
export function expand(
  scope: Scope,
  value: Value | undefined,
  presumed?: 'list' | 'map',
): Sequence | Mapping | undefined {
  if (value?.kind !== 'unknown') return value && ('items' in value || 'entries' in value) ? value : undefined;
  const { type, example } = value;
  if (type.kind === 'object') {
    const names = [...type.attributes.keys()];
    return {
      kind: 'object',
      entries: new Map(
        names.map((name) => [name, value.member ? partOf(value, ANY, `.${name}`) : attributeOfType(value, name)!]),
      ),
    };
  }
  if (type.kind === 'tuple')
    return { kind: 'tuple', items: type.elements.map((item, i) => partOf(value, item, `#${i}`)) };
  const byExample = example && ('items' in example ? 'list' : 'entries' in example ? 'map' : undefined);
  const kind = 'element' in type ? type.kind : type.kind === 'any' ? (byExample ?? presumed) : undefined;
  const length = kind && scope.evaluator.world?.lengthOf(value);
  if (!kind || length === undefined) return undefined;
  const items = Array.from({ length }, (_, position) => elementOf(value, position));
  if (kind !== 'map') return { kind, items };
  const names = example && 'entries' in example ? [...example.entries.keys()] : [];
  const keyAt = (i: number): Value =>
    partOf(value, STRING, `#${i}.key`, i < names.length ? string(names[i]!) : undefined);
  return mappingOf(
    'map',
    items.map((item, i) => ({ key: keyAt(i), value: item })),
  );
}

/** The name under which a mapping keeps a key. */
export function entryName(key: Value): string | undefined {
  return textOf(key) ?? identityOf(key)?.replace(/^/, '\0');
}

/** Nothing, if a key cannot be told from the others. */
export function mappingOf(kind: Mapping['kind'], elements: Element[]): Mapping | undefined {
  const result: Mapping = { kind, entries: new Map() };
  for (const { key, value } of elements) {
    const name = entryName(key);
    if (name === undefined) return undefined;
    if (name[0] === '\0') (result.unknownKeys ??= new Map<string, Value>()).set(name, key);
    result.entries.set(name, value);
  }
  return result;
}

/** In the order in which Terraform visits them. */
export function elementsOf(collection: Sequence | Mapping): Element[] {
  if ('items' in collection) {
    return collection.items.map((value, i) => ({ key: collection.kind === 'set' ? value : number(i), value }));
  }
  const { entries, unknownKeys } = collection;
  return [...entries.keys()]
    .sort()
    .map((name) => ({ key: unknownKeys?.get(name) ?? string(name), value: entries.get(name)! }));
}

/** What is known of every element of a collection. */
export function anyElement(scope: Scope, collection: Value): Element {
  if ('items' in collection || 'entries' in collection) {
    const elements = elementsOf(collection);
    return {
      key: oneOf(
        scope,
        elements.map(({ key }) => key),
      ),
      value: oneOf(
        scope,
        elements.map(({ value }) => value),
      ),
    };
  }
  const whole = collection.kind === 'unknown' ? collection : UNKNOWN;
  const value = elementOf(whole);
  const kind = kindOf(whole);
  return {
    key: kind === 'set' ? value : partOf(whole, kind === 'list' ? NUMBER : kind === 'map' ? STRING : ANY, undefined),
    value,
  };
}

/** Whether a loop over a value of no known type treats its key as a name rather than a position. */
export function presumedKind(node: For | ForDirective): 'list' | 'map' {
  const key = node.keyName?.name;
  if (key === undefined) return 'list';
  let counts = false;
  const isKey = (operand: Expression): boolean => operand.kind === 'variable' && operand.name === key;
  walk(node, (inner) => {
    if (inner.kind !== 'binary' || !(isKey(inner.left) || isKey(inner.right))) return;
    const other = isKey(inner.left) ? inner.right : inner.left;
    counts ||=
      !/^[=!]=$/.test(inner.operator) ||
      other.kind === 'literal' ||
      other.kind === 'binary' ||
      other.kind === 'parentheses';
  });
  return counts ? 'list' : 'map';
}

export function bindElement(scope: Scope, loop: Loop, { key, value }: Element): Scope {
  return bind(loop.keyName ? bind(scope, loop.keyName.name, key) : scope, loop.valueName.name, value);
}
