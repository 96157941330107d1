import { flatText, HOLE, locateInPiece, piecesOf, widthOf } from '../../module/evaluation/pieces.ts';
import type { World } from '../../module/evaluation/world.ts';
import type { Location } from '../../module/files.ts';
import { textOf, type Insertion, type Piece, type Unknown } from '../../module/value.ts';

/** An interpolation, and the range of the text that it gave. */
export interface Inserted {
  insertion: Insertion;
  start: number;
  end: number;
}

/** One way that a string renders: its text, with a `HOLE` for each unknown, and the way back to the source. */
export class Rendering {
  readonly text: string;
  /** The unknowns whose default stands in for them, by the piece that does so. */
  readonly standIns = new Map<Piece, Unknown>();
  private readonly pieces: Piece[];
  private readonly ranges = new Map<Insertion, Inserted>();
  private readonly starts: number[] = [];

  constructor(
    pieces: Piece[],
    /** Takes the blame for text that was computed. */
    private readonly fallback: Location,
    world?: World,
  ) {
    this.pieces = pieces.some(({ hole }) => hole?.example)
      ? pieces.flatMap((piece) => this.withDefault(piece, world))
      : pieces;
    this.text = flatText(this.pieces);
    let start = 0;
    for (const piece of this.pieces) {
      this.starts.push(start);
      start += widthOf(piece);
    }
  }

  pieceAt(offset: number): Piece {
    return this.pieces[this.indexAt(offset)]!;
  }

  holeAt(offset: number): Unknown | undefined {
    return this.text[offset] === HOLE ? this.pieceAt(offset).hole : undefined;
  }

  piecesIn(start: number, end: number): Piece[] {
    return this.pieces.slice(this.indexAt(start), this.indexAt(end - 1) + 1);
  }

  /** The interpolations that gave the character at an offset, outermost first. */
  insertedAt(offset: number): Inserted[] {
    const index = this.indexAt(offset);
    return (this.pieces[index]?.via ?? []).map((insertion, level) => {
      const known = this.ranges.get(insertion);
      if (known && known.start <= offset && offset < known.end) return known;
      let [first, last] = [index, index];
      while (this.pieces[first - 1]?.via?.[level] === insertion) first--;
      while (this.pieces[last + 1]?.via?.[level] === insertion) last++;
      const range = { insertion, start: this.starts[first]!, end: this.starts[last + 1] ?? this.text.length };
      this.ranges.set(insertion, range);
      return range;
    });
  }

  /** An interpolation between two offsets that gave no text. */
  emptyBetween(start: number, end: number): Insertion | undefined {
    return this.piecesIn(start, end + 1)
      .find((piece) => !widthOf(piece) && piece.via)
      ?.via?.at(-1);
  }

  /** Where a range was written, when it is literal text of one file. */
  written(start: number, end: number): Location | undefined {
    const [first, last] = [start, end - 1].map((offset) => {
      const index = this.indexAt(offset);
      const at = offset - this.starts[index]!;
      return this.pieces[index] && locateInPiece(this.pieces[index], at, at + 1);
    });
    return first && last?.file === first.file && last.end >= first.end ? { ...first, end: last.end } : undefined;
  }

  locate(start: number, end = start + 1): Location {
    const {
      file,
      start: from,
      end: to,
    } = this.written(start, end) ?? this.written(start, start + 1) ?? this.pieceAt(start)?.via?.at(-1) ?? this.fallback;
    return { file, start: from, end: to };
  }

  /** The last piece that starts at or before an offset. */
  private indexAt(offset: number): number {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** An empty default is left out: it often means "unused", and is judged with the other defaults. */
  private withDefault(piece: Piece, world?: World): Piece | Piece[] {
    const { hole } = piece;
    const text = hole?.example?.kind === 'string' && textOf(hole.example);
    if (!hole || !text || (hole.id && !world?.allows(hole.id, text))) return piece;
    return piecesOf(hole.example!)!.map((part) => {
      const standIn = { ...part, via: piece.via };
      this.standIns.set(standIn, hole);
      return standIn;
    });
  }
}
