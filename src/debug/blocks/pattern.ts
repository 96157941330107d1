import { isDeepStrictEqual } from 'node:util';
import type { Body } from '../../hcl/syntax.ts';
import { attributeOf } from '../../hcl/tree.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import { within, type Scope } from '../../module/evaluation/scope.ts';
import { afterApplyOf } from '../../module/evaluation/unknowns.ts';
import { dynamicScopes } from '../../module/instances.ts';
import { textOf, type Value } from '../../module/value.ts';
import type { Data } from '../../provider/values/data.ts';

/** What the configuration tells of a value that Terraform will send. */
export type Pattern =
  /** A string may start and end with known text. `reference` is what leaves it unknown until apply. */
  | { kind: 'any'; prefix?: string; suffix?: string; reference?: string }
  | { kind: 'null' }
  | { kind: 'text'; text: string }
  | { kind: 'items'; items: Pattern[] }
  | { kind: 'entries'; entries: Map<string, Pattern> }
  /** Nested blocks of one type. Each is `entries`. */
  | { kind: 'blocks'; items: Pattern[] };

const ANY: Pattern = { kind: 'any' };

function patternOf(value: Value): Pattern {
  const text = textOf(value);
  if (text !== undefined) return { kind: 'text', text: text.normalize() };
  if (value.kind === 'null') return value;
  if ('items' in value) return { kind: 'items', items: value.items.map(patternOf) };
  if ('entries' in value && !value.unknownKeys) {
    return { kind: 'entries', entries: new Map([...value.entries].map(([name, item]) => [name, patternOf(item)])) };
  }
  const pieces = value.kind === 'string' ? value.pieces : [];
  const edge = (from: number, to?: number): string =>
    pieces
      .slice(from, to)
      .map((piece) => piece.text)
      .join('')
      .normalize();
  const prefix = edge(
    0,
    pieces.findIndex(({ hole }) => hole),
  );
  return {
    kind: 'any',
    prefix,
    suffix: edge(pieces.findLastIndex(({ hole }) => hole) + 1),
    reference: afterApplyOf(value)?.text,
  };
}

/** A block's arguments and nested blocks. `fileOf` names the file of one that an override brought in. */
export function argumentPatterns(
  body: Body,
  outer: Scope,
  fileOf?: (item: Body['attributes' | 'blocks'][number]) => string,
): Map<string, Pattern> {
  const patterns = new Map<string, Pattern>();
  const scopeOf: (item: Body['attributes' | 'blocks'][number]) => Scope = (item) =>
    fileOf ? within(outer, { file: fileOf(item) }) : outer;
  for (const attribute of body.attributes)
    patterns.set(attribute.name, patternOf(evaluate(attribute.value, scopeOf(attribute))));
  for (const block of body.blocks) {
    const isDynamic = block.type === 'dynamic';
    const name = isDynamic ? (block.labels[0]?.name ?? '') : block.type;
    const content = isDynamic ? block.blocks.find(({ type }) => type === 'content') : block;
    const { scopes, exact } = isDynamic
      ? dynamicScopes(scopeOf(block), block)
      : { scopes: [scopeOf(block)], exact: true };
    const before = patterns.get(name) ?? { kind: 'blocks', items: [] };
    if (
      before.kind !== 'blocks' ||
      !exact ||
      !content ||
      block.labels.length > Number(isDynamic) ||
      (attributeOf(block, 'labels') && isDynamic)
    ) {
      patterns.set(name, ANY);
    } else {
      before.items.push(
        ...scopes.map((scope): Pattern => ({ kind: 'entries', entries: argumentPatterns(content, scope) })),
      );
      patterns.set(name, before);
    }
  }
  return patterns;
}

function sameText(text: string, data: Data): boolean {
  if (!('text' in data)) return false;
  if (data.kind === 'bool') return text === data.text || text === (data.text === 'true' ? '1' : '0');
  // The evaluator's numbers are doubles, and may be written otherwise than Terraform's.
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-14;
  return (
    text === data.text || ((data.kind === 'number' || /[.e]/.test(text)) && isNear(Number(text), Number(data.text)))
  );
}

/** Providers often store JSON in a normal form. */
function sameJson(text: string, data: Data): boolean {
  try {
    return (
      data.kind === 'string' && /^\s*[[{]/.test(text) && isDeepStrictEqual(JSON.parse(text), JSON.parse(data.text))
    );
  } catch {
    return false;
  }
}

const isEmpty = (data: Data): boolean =>
  data.kind === 'null' ||
  ('items' in data && !data.items.length) ||
  ('entries' in data && [...data.entries.values()].every(isEmpty));

/**
 * Whether a value can be the one that a pattern describes. What the configuration leaves out is empty in a request's
 * `config`; in a state (`isState`) the provider may have filled it in.
 */
export function fits(pattern: Pattern | undefined, data: Data, isState: boolean): boolean {
  if (!pattern || pattern.kind === 'null') return isState || isEmpty(data);
  if (pattern.kind === 'any') {
    return (
      data.kind !== 'string' || (data.text.startsWith(pattern.prefix ?? '') && data.text.endsWith(pattern.suffix ?? ''))
    );
  }
  if (pattern.kind === 'text') return sameText(pattern.text, data) || (isState && sameJson(pattern.text, data));
  // A single block is an object, and .tf.json writes a list of one block as an object.
  if (pattern.kind === 'entries') {
    if ('items' in data) return data.items.length === 1 && fits(pattern, data.items[0]!, isState);
    return (
      'entries' in data && [...data.entries].every(([name, item]) => fits(pattern.entries.get(name), item, isState))
    );
  }
  if (pattern.kind === 'blocks' && !pattern.items.length) return fits(undefined, data, isState);
  const items = 'items' in data ? data.items : data.kind === 'object' ? [data] : undefined;
  if (!items) return false;
  if (data.kind === 'set') {
    return (
      pattern.items.every((each) => items.some((item) => fits(each, item, isState))) &&
      items.length <= pattern.items.length
    );
  }
  return (
    items.length === pattern.items.length && items.every((item, index) => fits(pattern.items[index], item, isState))
  );
}

/** Whether no value can fit both patterns. */
export function excludes(a: Pattern = { kind: 'null' }, b: Pattern = { kind: 'null' }): boolean {
  if (a.kind === 'text' && b.kind === 'text') return a.text !== b.text;
  if (a.kind === 'entries' && b.kind === 'entries') {
    return [...a.entries.keys(), ...b.entries.keys()].some((name) =>
      excludes(a.entries.get(name), b.entries.get(name)),
    );
  }
  if ('items' in a && 'items' in b) {
    const hasStranger = (some: Pattern[], others: Pattern[]): boolean =>
      some.some((each) => others.every((other) => excludes(each, other)));
    return hasStranger(a.items, b.items) || hasStranger(b.items, a.items);
  }
  if (a.kind === 'any' && b.kind === 'any') {
    const [first = '', second = ''] = [a.prefix, b.prefix];
    return !first.startsWith(second) && !second.startsWith(first);
  }
  const [text, other] = a.kind === 'text' ? [a, b] : [b, a];
  return text.kind === 'text' && !fits(other, { kind: 'string', text: text.text }, false);
}

export function referencesIn(pattern: Pattern): string[] {
  if (pattern.kind === 'any') return pattern.reference ? [pattern.reference] : [];
  return ('items' in pattern ? pattern.items : 'entries' in pattern ? [...pattern.entries.values()] : []).flatMap(
    referencesIn,
  );
}
