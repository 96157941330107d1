import type { Expression } from '../hcl/syntax.ts';
import type { Type } from './types.ts';
import { unify } from './unify.ts';
import * as v from './value.ts';

/** Why a value does not fit a type. */
export interface Mismatch {
  /** The keys and indexes from the whole value to the part at fault. */
  path: (string | number)[];
  found: v.Value;
  expected: Type;
  /** The required attributes that `found` lacks. */
  missing?: string[];
  /** Each element fits, but `any` stands for one type and they have none in common. */
  mixed?: true;
}

export type Conversion = { value: v.Value; mismatch?: undefined } | { value?: undefined; mismatch: Mismatch };

type DefaultOf = (expression: Expression) => v.Value;

/**
 * Converts a value to a declared type as Terraform does. Unknown parts fail only when their type cannot fit.
 * `defaultOf` evaluates the second argument of an `optional()`.
 */
export function convert(value: v.Value, type: Type, defaultOf: DefaultOf = () => v.UNKNOWN): Conversion {
  const fail = (detail: Partial<Mismatch> = {}): Conversion => ({
    mismatch: { path: [], found: value, expected: type, ...detail },
  });
  if (type.kind === 'any' || value.kind === 'null') return { value };
  if (value.kind === 'unknown') {
    if (!canFit(value.type, type)) return fail({ missing: missingFrom(value.type, type) });
    return { value: value.type.kind === 'any' ? { ...value, type } : retyped(value, type) };
  }
  if (!canFitKind(value.kind, type.kind)) return fail();

  /** Converts the parts in turn, and stops at the first that does not fit. */
  const parts = <K extends string | number>(
    members: [K, v.Value, Type][],
    build: (converted: [K, v.Value][]) => Conversion,
  ): Conversion => {
    const converted: [K, v.Value][] = [];
    for (const [key, member, memberType] of members) {
      const { value, mismatch } = convert(member, memberType, defaultOf);
      if (mismatch) return { mismatch: { ...mismatch, path: [key, ...mismatch.path] } };
      converted.push([key, value]);
    }
    return build(converted);
  };
  const elements = <K extends string | number>(
    members: [K, v.Value][],
    element: Type,
    build: (converted: [K, v.Value][]) => v.Value,
  ): Conversion =>
    parts(
      members.map(([key, member]) => [key, member, element]),
      (converted) => {
        if (!hasAny(element)) return { value: build(converted) };
        const common = unify(converted.map(([, member]) => v.typeOf(member)));
        if (!common) return fail({ mixed: true });
        const unified = converted.map(([key, member]): [K, v.Value] => [key, convert(member, common).value ?? member]);
        return { value: build(unified) };
      },
    );

  if ('items' in value) {
    const items = (converted: [number, v.Value][]): v.Value[] => converted.map(([, item]) => item);
    if (type.kind === 'tuple') {
      if (type.elements.length !== value.items.length) return fail();
      const members = value.items.map((item, index): [number, v.Value, Type] => [index, item, type.elements[index]!]);
      return parts(members, (converted) => ({ value: { kind: 'tuple', items: items(converted) } }));
    }
    return elements([...value.items.entries()], (type as { element: Type }).element, (converted) =>
      type.kind === 'set' ? setOf(items(converted)) : v.list(items(converted)),
    );
  }
  if ('entries' in value) {
    if (type.kind === 'map') {
      return elements([...value.entries], type.element, (entries) => ({
        ...value,
        kind: 'map',
        entries: new Map(entries),
      }));
    }
    if (type.kind !== 'object' || value.unknownKeys) return { value: v.unknown(type) };
    const missing = [...type.attributes].flatMap(([name, { optional }]) =>
      optional || value.entries.has(name) ? [] : name,
    );
    if (missing.length) return fail({ missing });
    const members = [...type.attributes].map(([name, attribute]): [string, v.Value, Type] => {
      const given = value.entries.get(name) ?? v.NULL;
      return [name, given.kind === 'null' && attribute.default ? defaultOf(attribute.default) : given, attribute.type];
    });
    return parts(members, (entries) => ({ value: { kind: 'object', entries: new Map(entries) } }));
  }
  const converted = primitive(value, type);
  return converted ? { value: converted } : fail();
}

function primitive(value: v.Value, type: Type): v.Value | undefined {
  const text = v.textOf(value);
  if (value.kind === type.kind) return value;
  if (text === undefined) {
    const impossible = type.kind === 'number' ? /[^\d.+\-eEpPiInf]/ : /[^truefals01]/;
    return (value as v.StringValue).pieces.some((piece) => impossible.test(piece.text)) ? undefined : v.unknown(type);
  }
  if (type.kind === 'string') return v.string(text);
  if (type.kind === 'bool') return v.boolOf(value) === undefined ? undefined : v.bool(v.boolOf(value)!);
  // Go's big.Float also reads infinities and binary exponents.
  if (/^[+-]?(?:[Ii]nf|(?:\d+\.?\d*|\.\d+)[pP][+-]?\d+)$/.test(text)) return v.unknown(type);
  return v.numberOf(value) === undefined ? undefined : v.number(v.numberOf(value)!);
}

/** An unknown keeps what else is known of it only while its type stays the same. */
function retyped(value: v.Unknown, type: Type): v.Unknown {
  if (value.type.kind === type.kind && ('element' in type ? type.element.kind === 'any' : !('attributes' in type)))
    return value;
  const { id, afterApply, example, element } = value;
  return {
    ...v.unknown(type),
    afterApply,
    id: value.type.kind === type.kind ? id : undefined,
    example: example && convert(example, type).value,
    element: element && 'element' in type ? convert(element, type.element).value : undefined,
  };
}

/** Terraform keeps strings and numbers in order. With an unknown element, even the length is unknown. */
function setOf(items: v.Value[]): v.Value {
  const keys = items.map(keyOf);
  if (items.length > 1 && keys.includes(undefined)) return v.unknown(v.typeOf({ kind: 'set', items }));
  const distinct = [...new Map(items.map((item, index) => [keys[index], item])).values()];
  const rank = (item: v.Value): string | number => (item.kind === 'number' ? item.value : (v.textOf(item) ?? '\uFFFF'));
  return { kind: 'set', items: distinct.sort((a, b) => (rank(a) < rank(b) ? -1 : rank(a) > rank(b) ? 1 : 0)) };
}

/** Equal for equal values of one type; nothing if a part is unknown. */
export function keyOf(value: v.Value): string | undefined {
  if (value.kind === 'null') return 'null';
  if (!('items' in value || 'entries' in value)) return JSON.stringify(v.textOf(value));
  const members = [...('items' in value ? value.items.entries() : value.entries)];
  const keys = members.map(([name, member]) => keyOf(member)?.concat(JSON.stringify(name)));
  return keys.includes(undefined) ? undefined : `{${keys.sort().join()}}`;
}

const FAMILIES = { string: 0, number: 0, bool: 0, list: 1, set: 1, tuple: 1, map: 2, object: 2 };

function canFitKind(from: Type['kind'], to: Type['kind']): boolean {
  if (from === 'any' || to === 'any' || from === to) return true;
  return FAMILIES[from] === FAMILIES[to] && (FAMILIES[to] > 0 || from === 'string' || to === 'string');
}

/** Whether some value of one type converts to the other. */
function canFit(from: Type, to: Type): boolean {
  if (!canFitKind(from.kind, to.kind)) return false;
  if (from.kind === 'any') return true;
  if ('element' in to) return v.elementTypes(from).every((element) => canFit(element, to.element));
  if (from.kind !== 'object' || to.kind !== 'object') return true;
  return [...to.attributes].every(([name, { type, optional }]) => {
    const given = from.attributes.get(name);
    return given ? canFit(given.type, type) : optional;
  });
}

function missingFrom(from: Type, to: Type): string[] | undefined {
  if ('element' in from && 'element' in to && canFitKind(from.kind, to.kind))
    return missingFrom(from.element, to.element);
  if (from.kind !== 'object' || to.kind !== 'object') return undefined;
  const missing = [...to.attributes].flatMap(([name, { optional }]) =>
    optional || from.attributes.has(name) ? [] : name,
  );
  return missing.length ? missing : undefined;
}

function hasAny(type: Type): boolean {
  return type.kind === 'any' || (FAMILIES[type.kind] > 0 && v.elementTypes(type).some(hasAny));
}
