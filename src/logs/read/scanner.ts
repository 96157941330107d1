export interface LineSink {
  readonly busy: boolean;
  accept(text: string, number: number): void;
}

/** Text without which no event can start, and how many lines before it the event may begin. */
export type Trigger = [needle: string, linesBefore: number];

/** A longer line is cut, which keeps memory flat. */
export const maxLineBytes = 4 << 20;
const sliceBytes = 1 << 18;

/** Searches the raw bytes for triggers, and decodes only the lines around them: nearly all of a log is never text. */
export class Scanner {
  private readonly buffer = Buffer.allocUnsafe(2 * maxLineBytes + sliceBytes);
  private length = 0;
  /** The number of the line at the start of the buffer. */
  private number = 1;
  private newline: number | undefined;
  private readonly needles: Buffer[];
  private readonly reach: number;

  constructor(
    private readonly triggers: Trigger[],
    private readonly sink: LineSink,
  ) {
    this.needles = triggers.map(([needle]) => Buffer.from(needle));
    this.reach = Math.max(...triggers.map(([, before]) => before));
  }

  write(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at += sliceBytes) {
      const slice = chunk.subarray(at, at + sliceBytes);
      const start = this.length;
      this.buffer.set(slice, start);
      this.length += slice.length;
      const added = this.buffer.subarray(start, this.length);
      if (this.newline === undefined && added.includes(10)) this.newline = 10;
      const last = added.lastIndexOf(10);
      if (last >= 0) this.scan(start + last + 1);
      else this.length = Math.min(this.length, 2 * maxLineBytes);
    }
  }

  end(): void {
    // Text with no line feed at all has carriage returns for line ends, if it has any.
    this.buffer[this.length++] = this.newline ??= 13;
    this.scan(this.length);
  }

  private scan(end: number): void {
    const bytes = this.buffer.subarray(0, end);
    const newline = this.newline!;
    const hits = this.needles.map(() => -1);
    let at = 0;
    const linesBack = (from: number, count: number): number => {
      for (; count >= 0 && from > at; count--) from = bytes.lastIndexOf(newline, from - 1);
      return Math.max(at, count < 0 ? from + 1 : 0);
    };
    const skipTo = (target: number): void => {
      for (; at < target; this.number++) at = bytes.indexOf(newline, at) + 1;
    };

    while (at < end) {
      let [first, from] = [end, end];
      if (this.sink.busy) [first, from] = [at, at];
      else {
        for (const [index, needle] of this.needles.entries()) {
          if (hits[index]! < at) hits[index] = (bytes.indexOf(needle, at) + 1 || end + 1) - 1;
          if (hits[index]! < first) [first, from] = [hits[index]!, this.triggers[index]![1]];
        }
        if (first === end) break;
        from = linesBack(first, from);
      }
      skipTo(from);
      while (at <= first) {
        const stop = bytes.indexOf(newline, at);
        this.sink.accept(bytes.toString('utf8', at, Math.min(stop, at + maxLineBytes)), this.number++);
        at = stop + 1;
      }
    }
    // The last lines stay, for a trigger in the next slice to reach back to.
    const kept = linesBack(end, this.reach);
    skipTo(end - kept > maxLineBytes / 2 ? end : kept);
    this.buffer.copyWithin(0, at, this.length);
    this.length -= at;
  }
}
