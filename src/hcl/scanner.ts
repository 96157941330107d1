import type { Name, ParseError, Parsed, Span } from './syntax.ts';

/** Far above real code, and low enough for every recursive walk of the tree to fit the stack. */
const MAX_NESTING = 400;

const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

export class ParseFailure extends Error {
  constructor(readonly error: ParseError) {
    super(error.message);
  }
}

const isAsciiLetter = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;

/** A position in HCL text, with the lexical rules that every part of the grammar shares. */
export class Scanner implements Parsed {
  readonly comments: Span[] = [];
  readonly errors: ParseError[] = [];
  /** Inside brackets a line break is a space. In a body or an object it ends the item. */
  skipsNewlines = false;
  depth = 0;

  constructor(
    public text: string,
    public at = text.startsWith('\uFEFF') ? 1 : 0,
  ) {}

  /** Moves past spaces and comments, and returns the next character, or '' at the end. */
  peek(skipsNewlines = this.skipsNewlines): string {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === 32 || code === 9 || (code === 10 && skipsNewlines)) this.at++;
      else if (code === 13 && text[this.at + 1] === '\n') this.at++;
      else if (code === 35 || (code === 47 && text[this.at + 1] === '/')) this.comment(this.lineEnd());
      else if (code === 47 && text[this.at + 1] === '*') {
        const close = text.indexOf('*/', this.at + 2);
        if (close < 0) this.fail('This comment is never closed.');
        this.comment(close + 2);
      } else return text.charAt(this.at);
    }
    return '';
  }

  eat(token: string): boolean {
    if (this.peek() !== token[0] || !this.text.startsWith(token, this.at)) return false;
    this.at += token.length;
    return true;
  }

  expect(token: string): void {
    if (!this.eat(token)) this.fail(`Expected "${token}".`);
  }

  /** Reads what a sticky pattern matches right here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.at, (this.at = pattern.lastIndex));
  }

  identifier(): Name | undefined {
    this.peek();
    const { text, at: start } = this;
    let end = start;
    let code = 0;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      if (!isAsciiLetter(code) && !(end > start && (code === 45 || (code >= 48 && code <= 57)))) break;
    }
    const name = code > 127 ? this.match(IDENTIFIER) : text.slice(start, (this.at = end));
    return name ? { name, start, end: this.at } : undefined;
  }

  keyword(word: string): boolean {
    if (this.peek() !== word[0]) return false;
    const start = this.at;
    if (this.identifier()?.name === word) return true;
    this.at = start;
    return false;
  }

  /** The offset of the line break that ends the line at `from`. */
  lineEnd(from = this.at): number {
    const end = this.text.indexOf('\n', from);
    if (end < 0) return this.text.length;
    return end > from && this.text[end - 1] === '\r' ? end - 1 : end;
  }

  descend(): void {
    if (++this.depth <= MAX_NESTING) return;
    const message = `This is nested more than ${MAX_NESTING} levels deep, so it is not checked.`;
    throw new ParseFailure({ ...this.here(), message, tooDeep: true });
  }

  /** Records a fault that leaves the tree usable. */
  report(message: string, { start, end }: Span = this.here()): void {
    this.errors.push({ message, start, end });
  }

  fail(message: string, { start, end }: Span = this.here()): never {
    throw new ParseFailure({ message, start, end });
  }

  /** Runs `parse`. If it fails, restores the mode and hands the fault to `recover`. */
  attempt<T>(parse: () => T, recover: (error: ParseError) => T): T {
    const { depth, skipsNewlines } = this;
    try {
      return parse();
    } catch (failure) {
      if (!(failure instanceof ParseFailure)) throw failure;
      this.depth = depth;
      this.skipsNewlines = skipsNewlines;
      return recover(failure.error);
    }
  }

  rewind(to: number): void {
    this.at = to;
    while ((this.comments.at(-1)?.start ?? -1) >= to) this.comments.pop();
    while ((this.errors.at(-1)?.start ?? -1) >= to) this.errors.pop();
  }

  private here(): Span {
    return { start: this.at, end: Math.min(this.at + 1, this.text.length) };
  }

  private comment(end: number): void {
    if ((this.comments.at(-1)?.start ?? -1) < this.at) this.comments.push({ start: this.at, end });
    this.at = end;
  }
}
