import type { Location } from '../files.ts';
import { textOf, type Piece, type Value } from '../value.ts';

/** Stands for a hole in `flatText`. */
export const HOLE = '\uFFFC';

export const widthOf = (piece: Piece): number => (piece.hole ? 1 : piece.text.length);

export function flatText(pieces: Piece[]): string {
  let text = '';
  for (const piece of pieces) text += piece.hole ? HOLE : piece.text;
  return text;
}

/** A value as text, or nothing when it has no such form. */
export function piecesOf(value: Value): Piece[] | undefined {
  if (value.kind === 'string') return value.pieces;
  if (value.kind === 'unknown') {
    const { kind } = value.type;
    const isText = kind === 'any' || kind === 'string' || kind === 'number' || kind === 'bool';
    return isText ? [{ text: '', hole: value }] : undefined;
  }
  const text = textOf(value);
  return text === undefined ? undefined : [{ text }];
}

/** Where the characters `from` to `to` of one piece were written. */
export function locateInPiece({ at, text }: Piece, from: number, to: number): Location | undefined {
  return at && at.end - at.start === text.length ? { file: at.file, start: at.start + from, end: at.start + to } : at;
}

/** The pieces that make up a range of `flatText`. */
export function slicePieces(pieces: Piece[], from: number, to: number): Piece[] {
  const result: Piece[] = [];
  let start = 0;
  for (const piece of pieces) {
    if (start >= to) break;
    const width = widthOf(piece);
    const [left, right] = [Math.max(from - start, 0), Math.min(to - start, width)];
    if (right - left === width) result.push(piece);
    else if (left < right) {
      result.push({
        ...piece,
        text: piece.text.slice(left, right),
        at: locateInPiece(piece, left, right),
        encodes: undefined,
      });
    }
    start += width;
  }
  return result;
}

export function locateInPieces(pieces: Piece[], from: number, to: number): Location | undefined {
  const places = slicePieces(pieces, from, to).flatMap((piece) => piece.at ?? []);
  const [first, last] = [places[0], places.at(-1)];
  return first && last?.file === first.file && last.end > first.start ? { ...first, end: last.end } : first;
}
