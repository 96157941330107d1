import { because, slice, type Piece, type Text } from '../text.ts';

/** A piece of a word, and what the shell may still do to it. */
export interface Unit {
  piece: Piece;
  /** `bare` text may hold braces and patterns; an `expanded` value is split; a `boundary` parts array elements. */
  kind: 'bare' | 'quoted' | 'expanded' | 'boundary';
}

export const units = (text: Text, kind: Unit['kind']): Unit[] => text.map((piece) => ({ piece, kind }));

const MAX_WORDS = 64;

/** Bash's `{a,b}`, which turns an unquoted map into several words. */
export function expandBraces(word: Unit[]): Unit[][] {
  if (!word.some(({ piece, kind }) => kind === 'bare' && piece.text.includes('{'))) return [word];
  const parts = word.flatMap((unit) => {
    if (unit.kind !== 'bare') return unit;
    const matches = [...unit.piece.text.matchAll(/[{},]|[^{},]+/g)];
    return matches.flatMap(({ 0: text, index }) => units(slice([unit.piece], index, index + text.length), 'bare'));
  });
  const done: Unit[][] = [];
  const pending = [parts];
  for (let next; done.length < MAX_WORDS && (next = pending.shift());) {
    const marks = firstGroup(next);
    if (!marks) {
      done.push(next);
      continue;
    }
    const [before, after] = [next.slice(0, marks[0]), next.slice(marks.at(-1)! + 1)];
    const cause = units(because('braces', [{ ...next[marks[0]!]!.piece, text: '' }]), 'bare');
    const whole = next;
    pending.unshift(
      ...marks.slice(1).map((end, i) => [...before, ...cause, ...whole.slice(marks[i]! + 1, end), ...after]),
    );
  }
  return done;
}

/** The indexes of the brace, the commas and the closing brace of the first group that has a comma. */
function firstGroup(word: Unit[]): number[] | undefined {
  const open: number[][] = [];
  let first: number[] | undefined;
  for (const [index, { piece, kind }] of word.entries()) {
    if (kind !== 'bare') continue;
    if (piece.text === '{') open.push([index]);
    else if (piece.text === ',') open.at(-1)?.push(index);
    else if (piece.text === '}') {
      const marks = open.pop();
      if (marks && marks.length > 1 && (!first || marks[0]! < first[0]!)) first = [...marks, index];
    }
  }
  return first;
}

/** Splits unquoted expansions at the characters of IFS. */
export function splitFields(word: Unit[], separators: string): Text[] {
  const fields: Text[] = [];
  let field: Text = [];
  let exists = false;
  const end = (): void => {
    if (exists) fields.push(field);
    [field, exists] = [[], false];
  };
  for (const { piece, kind } of word) {
    if (kind === 'boundary') end();
    else if (kind !== 'expanded') {
      field.push(piece);
      exists ||= kind === 'quoted' || piece.text !== '';
    } else if (piece.cause === 'indented-json' && separators.includes(' ')) {
      field.push({ ...piece, cause: 'split-json' });
      exists = true;
    } else {
      let from = 0;
      for (let at = 0; at <= piece.text.length; at++) {
        if (at < piece.text.length && !separators.includes(piece.text[at]!)) continue;
        if (from < at || !piece.text) field.push(...slice([piece], from, at));
        exists ||= from < at;
        if (at < piece.text.length) end();
        from = at + 1;
      }
    }
  }
  end();
  return fields;
}
