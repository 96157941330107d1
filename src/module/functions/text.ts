import type { Call } from '../../hcl/syntax.ts';
import { expand } from '../evaluation/elements.ts';
import { flatText, locateInPieces, piecesOf, slicePieces } from '../evaluation/pieces.ts';
import { locate, type Scope } from '../evaluation/scope.ts';
import { meets } from '../evaluation/shapes.ts';
import { BOOL, STRING } from '../types.ts';
import { bool, list, numberOf, string, textOf, type Insertion, type Piece, type Value } from '../value.ts';
import { encodeJson } from './encoding.ts';
import { alike, type Builtin, type Builtins, type Implementation } from './function.ts';

const MAX_LENGTH = 16_000_000;

function fromPieces(scope: Scope, pieces: Piece[]): Value | undefined {
  const length = pieces.reduce((sum, piece) => sum + piece.text.length, 0);
  return length <= MAX_LENGTH && scope.evaluator.spend(pieces.length) ? { kind: 'string', pieces } : undefined;
}

/** A function of wholly known strings. */
function onText(compute: (...texts: string[]) => Value | undefined): Implementation {
  return (args) => {
    const texts = args.map(textOf);
    return texts.length < compute.length || texts.includes(undefined) ? undefined : compute(...(texts as string[]));
  };
}

/**
 * A function that cuts a string's ends, and leaves the rest traceable. `keep` gives the range that stays. A hole is
 * taken to have nothing to cut only in a supposed world.
 */
function trimming(keep: (text: string, argument: string) => [number, number]): Builtin {
  const run: Implementation = ([value, other], scope) => {
    const argument = other ? textOf(other) : '';
    if (value?.kind !== 'string' || argument === undefined) return undefined;
    const text = flatText(value.pieces);
    const [from, to] = keep(text, argument);
    const pieces = slicePieces(value.pieces, from, to);
    const mayCutHole = [pieces[0], pieces.at(-1)].some(
      (piece) => piece?.hole && (!scope.evaluator.world || (piece.encodes && /["[\]{}]/.test(argument))),
    );
    return mayCutHole ? undefined : { ...value, pieces };
  };
  return { type: STRING, holds: 'same', run };
}

function withoutEnds(text: string, isCut: (character: string) => boolean, both = true): [number, number] {
  let [from, to] = [0, text.length];
  while (to > from && isCut(text[to - 1]!)) to--;
  while (both && from < to && isCut(text[from]!)) from++;
  return [from, to];
}

function replaced(scope: Scope, value: Value | undefined, from?: string, by?: Piece[]): Value | undefined {
  if (value?.kind !== 'string' || !from || !by) return undefined;
  // What a hole holds may be changed too, so that nothing is known of it any more.
  const blank = (piece: Piece): Piece =>
    piece.hole ? { text: '', hole: { kind: 'unknown', type: STRING, afterApply: piece.hole.afterApply } } : piece;
  const pieces = value.pieces.map(blank);
  const parts = flatText(pieces).split(from);
  if (!scope.evaluator.spend((parts.length * pieces.length) / 20)) return undefined;
  let start = 0;
  const result = parts.flatMap((part, i) => {
    const kept = slicePieces(pieces, start, start + part.length);
    start += part.length + from.length;
    return i ? [...by, ...kept] : kept;
  });
  return fromPieces(scope, result);
}

function format(scope: Scope, node: Call, pattern: Value | undefined, args: Value[]): Value | undefined {
  const text = textOf(pattern);
  if (pattern?.kind !== 'string' || text === undefined) return undefined;
  const pieces: Piece[] = [];
  let [at, next] = [0, 0];
  for (const { 0: whole, 1: position, 2: verb, index } of text.matchAll(/%(?:\[(\d+)\])?(.?)/gs)) {
    pieces.push(...slicePieces(pattern.pieces, at, verb === '%' ? index + 1 : index));
    at = index + whole.length;
    if (verb === '%') continue;
    if (position) next = Number(position) - 1;
    const value = args[next++];
    if (value) scope.evaluator.observer?.inserted?.(value);
    const given = node.name === 'format' && !node.expands && /[sdq]/.test(verb!) && node.args[next];
    if (value && given && !meets(scope, value, { node, given, shape: 'primitive' })) return undefined;
    const inserted = value && piecesOf(verb === 'q' ? encodeJson(scope, value) : value);
    if (!inserted || !/[svdq]/.test(verb!) || (verb === 'q' && /number|bool/.test(value.kind))) return undefined;
    const place = locateInPieces(pattern.pieces, index, at);
    const insertion: Insertion | undefined = place && { ...place, expression: node, form: 'quoted', indirect: true };
    for (const piece of inserted) pieces.push(insertion ? { ...piece, via: [insertion, ...(piece.via ?? [])] } : piece);
  }
  return fromPieces(scope, [...pieces, ...slicePieces(pattern.pieces, at, text.length)]);
}

const formatList: Implementation = ([pattern, ...args], scope, node) => {
  const lists = args.map((argument) => expand(scope, argument, args.length === 1 ? 'list' : undefined));
  const isSingle = (value: Value): boolean => value.kind !== 'unknown' || /string|number|bool/.test(value.type.kind);
  if (lists.some((known, i) => (known ? !('items' in known) : !isSingle(args[i]!)))) return undefined;
  const columns = lists.map((known) => (known && 'items' in known ? known.items : undefined));
  const lengths = new Set(columns.flatMap((column) => column?.length ?? []));
  if (lengths.size > 1) return undefined;
  const rows = Array.from({ length: [...lengths][0] ?? 1 }, (_, row) => {
    const values = args.map((argument, i) => columns[i]?.[row] ?? argument);
    return format(scope, node, pattern, values);
  });
  return rows.includes(undefined) ? undefined : list(rows as Value[]);
};

const join: Implementation = ([separator, ...lists], scope) => {
  const between = piecesOf(separator!);
  const known = lists.length === 1 ? expand(scope, lists[0], 'list') : undefined;
  if (!between || !known || !('items' in known)) return undefined;
  const parts = known.items.map((item) => (scope.evaluator.observer?.inserted?.(item), piecesOf(item)));
  if (parts.includes(undefined)) return undefined;
  return fromPieces(
    scope,
    parts.flatMap((part, i) => (i ? [...between, ...part!] : part!)),
  );
};

export const textFunctions = (): Builtins => ({
  format: { type: STRING, run: ([pattern, ...args], scope, node) => format(scope, node, pattern, args) },
  formatlist: { type: { kind: 'list', element: STRING }, run: formatList },
  join: { type: STRING, run: join },
  split: {
    type: { kind: 'list', element: STRING },
    run: onText((by, text) => (by ? list(text.split(by).map((part) => string(part))) : undefined)),
  },
  replace: {
    type: STRING,
    run: ([value, pattern, by], scope) => {
      const from = textOf(pattern);
      return /^\/.*\/$/s.test(from ?? '') ? undefined : replaced(scope, value, from, by && piecesOf(by));
    },
  },
  indent: {
    type: STRING,
    run: ([spaces, value], scope, node) => {
      const count = numberOf(spaces) ?? -1;
      return count < 0 || count > 1000
        ? undefined
        : replaced(scope, value, '\n', [{ text: `\n${' '.repeat(count)}`, at: locate(scope, node) }]);
    },
  },
  trimspace: trimming((text) => withoutEnds(text, (character) => /[^\S\uFEFF]/.test(character))),
  chomp: trimming((text) => withoutEnds(text, (character) => '\r\n'.includes(character), false)),
  trim: trimming((text, cut) => withoutEnds(text, (character) => cut.includes(character))),
  trimprefix: trimming((text, prefix) => [text.startsWith(prefix) ? prefix.length : 0, text.length]),
  trimsuffix: trimming((text, suffix) => [0, text.length - (text.endsWith(suffix) ? suffix.length : 0)]),
  lower: { type: STRING, holds: 'same', run: onText((text) => string(text.toLowerCase())) },
  upper: {
    type: STRING,
    holds: 'same',
    run: onText((text) => (text.includes('ß') ? undefined : string(text.toUpperCase()))),
  },
  basename: {
    type: STRING,
    run: onText((text) => (/[^/\\]$/.test(text) ? string(text.replace(/.*\//s, '')) : undefined)),
  },
  startswith: { type: BOOL, run: onText((text, prefix) => bool(text.startsWith(prefix))) },
  endswith: { type: BOOL, run: onText((text, suffix) => bool(text.endsWith(suffix))) },
  strcontains: { type: BOOL, run: onText((text, part) => bool(text.includes(part))) },
  ...alike('substr title strrev dirname pathexpand formatdate', { type: STRING }),
});
