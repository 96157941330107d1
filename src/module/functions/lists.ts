import type { Call } from '../../hcl/syntax.ts';
import { convert, keyOf } from '../convert.ts';
import { anyElement, elementsOf, expand } from '../evaluation/elements.ts';
import { equal, verdict } from '../evaluation/operators.ts';
import { raise, type Scope } from '../evaluation/scope.ts';
import { identityOf, isKnown, oneOf, resultOf } from '../evaluation/unknowns.ts';
import { ANY, BOOL, NUMBER, STRING, type Type } from '../types.ts';
import { kindOf, list, NULL, number, numberOf, string, textOf, type Value } from '../value.ts';
import { alike, type Builtin, type Builtins, type Implementation } from './function.ts';

const LIST: Type = { kind: 'list', element: ANY };
const SET: Type = { kind: 'set', element: ANY };
const isSequence = (value: Value): boolean => /^(?:list|set|tuple)$/.test(kindOf(value));

export function itemsOf(scope: Scope, value: Value | undefined): Value[] | undefined {
  const known = expand(scope, value, 'list');
  return known && 'items' in known ? known.items : undefined;
}

/** A collection of unknown length whose elements are among these. */
export function someOf(scope: Scope, type: Type, elements: Value[], causes: Value[], name?: string): Value {
  return {
    ...resultOf(scope, type, causes, name),
    element: elements.length === 1 ? elements[0] : oneOf(scope, elements),
  };
}

/** The elements of a list, or one that stands for them all. */
const samplesOf = (scope: Scope, value: Value): Value[] =>
  'items' in value ? value.items : [anyElement(scope, value).value];

/** A function whose result holds some of its first argument's elements. */
function selection(
  type: Type,
  pick: (items: Value[], scope: Scope, args: Value[], node: Call) => Value[] | undefined,
): Builtin {
  const run: Implementation = (args, scope, node) => {
    const items = itemsOf(scope, args[0]);
    const picked = items && pick(items, scope, args, node);
    return picked
      ? { kind: type.kind as 'list' | 'set', items: picked }
      : someOf(scope, type, samplesOf(scope, args[0]!), args, node.name);
  };
  return { type, run };
}

/** The elements get one type first. Only a world takes unknowns to be distinct. */
function distinct(given: Value[], scope: Scope): Value[] | undefined {
  const areKnown = given.every(isKnown);
  const items = areKnown ? itemsOf(scope, convert(list(given), LIST).value) : scope.evaluator.world && given;
  const ids = items?.map(areKnown ? keyOf : identityOf);
  if (!items || !ids || ids.includes(undefined)) return undefined;
  return [...new Map(items.map((item, i) => [ids[i], item])).values()];
}

function sorted(items: Value[], scope: Scope): Value[] | undefined {
  const texts = items.map(textOf);
  if (texts.includes(undefined)) return scope.evaluator.world && items;
  return (texts as string[]).sort().map((text) => string(text));
}

function flattened(scope: Scope, value: Value, into: Value[]): boolean {
  if (!isSequence(value)) {
    into.push(value);
    return kindOf(value) !== 'any' || (value.kind === 'unknown' && !!value.member);
  }
  const items = itemsOf(scope, value);
  return (items ?? samplesOf(scope, value)).reduce((exact, item) => flattened(scope, item, into) && exact, !!items);
}

const length: Implementation = ([value], scope) => {
  const { world } = scope.evaluator;
  if (kindOf(value!) !== 'string') {
    const known = expand(scope, value, 'list');
    return known && number(elementsOf(known).length);
  }
  const text = textOf(value);
  // Terraform counts what a reader sees as one character.
  if (text !== undefined) return /^[ -~\n]*$/.test(text) ? number(text.length) : undefined;
  const isEmpty = equal(scope, value!, string(''));
  const result = resultOf(scope, NUMBER, [value!], 'length');
  if (isEmpty === false && result.id) world?.suppose(result.id, { comparison: '>', constant: 0, holds: true });
  return isEmpty ? number(0) : result;
};

const range: Implementation = (args) => {
  const [start, end, step = 1] =
    args.length === 1 ? [0, numberOf(args[0])] : args.map((value) => numberOf(value) ?? NaN);
  const count = Math.ceil((end! - start) / step);
  return count >= 0 && count <= 1024
    ? list(Array.from({ length: count }, (_, i) => number(start + i * step)))
    : undefined;
};

const product: Implementation = (args, scope) => {
  const kinds = args.map(kindOf);
  if (kinds.includes('any')) return undefined;
  const element: Value = { kind: 'tuple', items: args.map((argument) => anyElement(scope, argument).value) };
  return someOf(scope, kinds.includes('set') ? SET : LIST, [element], args, 'setproduct');
};

const chunks: Implementation = ([value, limit]) => {
  const size = numberOf(limit);
  if (!size || size < 1 || !('items' in value!)) return undefined;
  const { items } = value;
  return list(
    Array.from({ length: Math.ceil(items.length / size) }, (_, i) => list(items.slice(i * size, (i + 1) * size))),
  );
};

export const listFunctions = (): Builtins => ({
  length: { type: NUMBER, run: length },
  range: { type: { kind: 'list', element: NUMBER }, run: range },
  tolist: selection(LIST, (items) =>
    items.every(isKnown) ? (convert(list(items), LIST).value as { items: Value[] } | undefined)?.items : items,
  ),
  toset: selection(SET, (items, scope) =>
    items.every(isKnown)
      ? (convert(list(items), SET).value as { items: Value[] } | undefined)?.items
      : distinct(items, scope),
  ),
  distinct: selection(LIST, distinct),
  sort: selection(LIST, sorted),
  reverse: selection(LIST, (items) => items.toReversed()),
  slice: selection(LIST, (items, scope, [target, start, end], node) => {
    const [from, to] = [numberOf(start), numberOf(end)];
    if (to !== undefined && to > items.length) raise(scope, { kind: 'not-held', node, target: target!, key: end! });
    return from === undefined || to === undefined || to > items.length ? undefined : items.slice(from, to);
  }),
  compact: selection(LIST, (items, scope) => {
    const blanks = items.map((item) => equal(scope, item, NULL) || equal(scope, item, string('')));
    return blanks.includes(undefined) ? undefined : items.filter((_, i) => !blanks[i]);
  }),
  concat: {
    type: LIST,
    run: (args, scope) => {
      const lists = args.map((argument) => itemsOf(scope, argument));
      if (!lists.includes(undefined) && scope.evaluator.spend(lists.flat().length))
        return {
          kind: args.every((part) => kindOf(part) === 'list') ? 'list' : 'tuple',
          items: lists.flat() as Value[],
        };
      return someOf(
        scope,
        LIST,
        args.flatMap((argument) => samplesOf(scope, argument)),
        args,
        'concat',
      );
    },
  },
  flatten: {
    type: LIST,
    run: (args, scope) => {
      const items: Value[] = [];
      return flattened(scope, args[0]!, items) ? { kind: 'tuple', items } : someOf(scope, LIST, items, args, 'flatten');
    },
  },
  element: {
    type: ANY,
    run: ([value, position], scope, node) => {
      const [items, index] = [itemsOf(scope, value), numberOf(position)];
      if (position && items?.length === 0) raise(scope, { kind: 'not-held', node, target: value!, key: position });
      if (items?.length && index !== undefined) return items.at(index % items.length);
      return oneOf(scope, samplesOf(scope, value!), [value!, position ?? NULL]);
    },
  },
  one: {
    type: ANY,
    run: ([value], scope, node) => {
      if ('items' in value! && value.items.length < 2) return value.items[0] ?? NULL;
      // The unknown elements of a set may turn out to be equal.
      if ('items' in value! && (value.kind !== 'set' || isKnown(value)))
        raise(scope, { kind: 'not-held', node, target: value, key: number(0) });
      return oneOf(scope, samplesOf(scope, value!), [value!]);
    },
  },
  index: {
    type: NUMBER,
    run: (args, scope) => {
      const wanted = args[1] && identityOf(args[1]);
      const items = itemsOf(scope, args[0]);
      const comparable = wanted && items && (scope.evaluator.world || items.every(isKnown));
      const index = comparable ? items.findIndex((item) => identityOf(item) === wanted) : -1;
      // A position that is not known gets no id, so that no world supposes one.
      return index < 0 ? resultOf(scope, NUMBER, args) : number(index);
    },
  },
  contains: {
    type: BOOL,
    run: ([value, wanted], scope) => {
      if (!('items' in value!) || !wanted) return undefined;
      let sure = true;
      for (const item of value.items) {
        const matches = equal(scope, item, wanted);
        if (matches) return verdict(scope, true, []);
        sure &&= matches === false;
      }
      return verdict(scope, sure ? false : undefined, [value, wanted]);
    },
  },
  ...alike(
    'setintersection setsubtract',
    selection(SET, () => undefined),
  ),
  setunion: { type: SET },
  setproduct: { type: ANY, run: product },
  chunklist: { type: LIST, run: chunks },
  regexall: { type: LIST },
  cidrsubnets: {
    type: { kind: 'list', element: STRING },
    run: ([prefix, ...sizes], scope) =>
      list(sizes.map((size) => ({ ...resultOf(scope, STRING, [prefix!, size]), holds: 'plain' }))),
  },
});
