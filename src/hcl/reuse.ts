import type { Block, Span } from './syntax.ts';

/** A top-level block that parsed without a fault. Its span runs to the end of its last line. */
export interface Reusable extends Span {
  block: Block;
  comments: Span[];
  /** Every span in it, gathered when it first moves. */
  spans?: Span[];
}

/** Names are slices that keep their whole text alive, so after this many edits all is parsed afresh. */
const MAX_EDITS = 250;

/**
 * Carries the blocks that an edit leaves alone into the next parse of a file, so that what is cached on them stays
 * valid. They are moved in place: the earlier tree is spent, and no cache keyed on a node may hold an offset.
 */
export class BlockStore {
  private text = '';
  private kept: Reusable[] = [];
  private offered = new Map<number, Reusable>();
  private edits = 0;

  /** Starts on the file's next text. */
  begin(text: string): void {
    const before = this.text;
    const shorter = Math.min(before.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before.charCodeAt(head) === text.charCodeAt(head)) head++;
    while (tail < shorter && before.charCodeAt(before.length - tail - 1) === text.charCodeAt(text.length - tail - 1))
      tail++;
    this.offered = new Map();
    for (const item of ++this.edits % MAX_EDITS ? this.kept : []) {
      if (item.end <= head) this.offered.set(item.start, item);
      else if (item.start >= before.length - tail) this.offered.set(item.start + text.length - before.length, item);
    }
    [this.text, this.kept] = [text, []];
  }

  /** The block that starts here, if it is known. */
  take(start: number): Reusable | undefined {
    const item = this.offered.get(start);
    if (!item) return undefined;
    const distance = start - item.start;
    for (const span of distance ? (item.spans ??= [...spansIn(item)]) : []) {
      span.start += distance;
      span.end += distance;
    }
    this.kept.push(item);
    return item;
  }

  keep(item: Reusable): void {
    if (this.text[item.end - 1] === '\n') this.kept.push(item);
  }
}

/** A set, since nodes may share a span. */
function spansIn(part: object, found = new Set<Span>()): Set<Span> {
  if ('start' in part) found.add(part as Span);
  for (const child of Array.isArray(part) ? (part as unknown[]) : (Object.values(part) as unknown[])) {
    if (child && typeof child === 'object') spansIn(child, found);
  }
  return found;
}
