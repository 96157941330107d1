import { STRING, type Type } from '../types.ts';
import { commonType, textOf, typeOf, unknown, type Reference, type Unknown, type Value } from '../value.ts';
import type { Scope } from './scope.ts';

export function partsOf(value: Value): Value[] {
  if ('items' in value) return value.items;
  if ('entries' in value) return [...value.entries.values(), ...(value.unknownKeys?.values() ?? [])];
  return value.kind === 'string' ? value.pieces.flatMap((piece) => piece.hole ?? []) : [];
}

export function isKnown(value: Value): boolean {
  if (value.kind === 'string') return value.pieces.every((piece) => !piece.hole);
  return value.kind !== 'unknown' && partsOf(value).every(isKnown);
}

/** The first reference that may leave part of a value unknown until apply. */
export function afterApplyOf(value: Value): Reference | undefined {
  if (value.kind === 'unknown') return value.afterApply ?? (value.element && afterApplyOf(value.element));
  for (const part of partsOf(value)) {
    const reference = afterApplyOf(part);
    if (reference) return reference;
  }
  return undefined;
}

const MAX_IDENTITY = 2000;

/** Equal for values that are surely equal. */
export function identityOf(value: Value): string | undefined {
  if (value.kind === 'unknown') return value.id;
  if (value.kind === 'null') return 'null';
  if (value.kind === 'number' || value.kind === 'bool') return String(value.value);
  if (value.kind === 'string') {
    const text = textOf(value);
    if (text !== undefined) return JSON.stringify(text);
    return joinIdentities(value.pieces.map(({ hole, text }) => (hole ? hole.id : JSON.stringify(text))));
  }
  if ('items' in value) return joinIdentities(value.items.map(identityOf));
  return joinIdentities([...value.entries].flatMap(([name, item]) => [name, identityOf(item)]));
}

function joinIdentities(parts: (string | undefined)[]): string | undefined {
  const joined = parts.includes(undefined) ? undefined : `(${parts.join()})`;
  return joined && joined.length <= MAX_IDENTITY ? joined : undefined;
}

/** The unknown result of an operation. With a name, it is the same value whenever the operands are. */
export function resultOf(scope: Scope, type: Type, operands: Value[], name?: string): Unknown {
  const result = unknown(type);
  const { world, tracksApply } = scope.evaluator;
  if (world && name) result.id = joinIdentities([name, ...operands.map(identityOf)]);
  if (tracksApply) result.afterApply = afterApplyOf({ kind: 'tuple', items: operands });
  return result;
}

export function holdsOf(value: Value): Unknown['holds'] {
  return value.kind === 'unknown' ? value.holds : undefined;
}

/** What is known of a value that is one of these. `causes` are what the choice depends on. */
export function oneOf(scope: Scope, options: Value[], causes: Value[] = []): Unknown {
  const present = options.filter((option) => option.kind !== 'null');
  const allText = present.length && present.every((option) => option.kind === 'string');
  const result = resultOf(scope, allText ? STRING : commonType(present.map(typeOf)), [...options, ...causes]);
  const holds = present[0] && holdsOf(present[0]);
  if (holds && present.every((option) => holdsOf(option) === holds)) result.holds = holds;
  return result;
}

const sizes = new WeakMap<Value, number>();

/** The number of a value's parts. Shared parts count each time, as they do when it is written out. */
export function sizeOf(value: Value): number {
  if (value.kind === 'string') return 1 + value.pieces.length;
  if (value.kind === 'unknown') return value.element ? 1 + sizeOf(value.element) : 1;
  if (!('items' in value || 'entries' in value)) return 1;
  let size = sizes.get(value);
  if (size !== undefined) return size;
  size = 1;
  for (const part of 'items' in value ? value.items : value.entries.values()) size += sizeOf(part);
  // Small values are quicker to count again than to remember.
  if (size > 50) sizes.set(value, size);
  return size;
}
