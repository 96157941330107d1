import { HOLE } from '../../module/evaluation/pieces.ts';
import type { Piece, Unknown } from '../../module/value.ts';
import { kindOf, typeOf, elementTypes } from '../../module/value.ts';
import type { Problem, Range } from './problem.ts';
import type { Rendering } from './rendering.ts';

export interface Token extends Range {
  /** An `opaque` is unknown text, which may be any number of values and commas. After `stop`, nothing is sure. */
  kind: '{' | '}' | '[' | ']' | ',' | ':' | '=' | 'string' | 'value' | 'word' | 'opaque' | 'end' | 'stop';
}

// eslint-disable-next-line no-control-regex
const STRING_BODY = /[^"\\\0-\x1f\uFFFC]*/y;
const ESCAPE = /\\(?:["\\/bfnrt\uFFFC]|u[\da-fA-F]{4}|u[\da-fA-F]{0,3}(?=\uFFFC))/y;
const WORD = /[^\s{}[\],:="]+/y;
const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const FOREIGN = /\$[\w!{(]|<[\w%]|\{[%#]|\{\{(?!\s*")|%\{|@[{(\w]|##?(?:set|if|else|elseif|end|foreach)\b|#\{|__\w+__/y;
const COMMENT = /(?:#|\/\/)[^\r\n]*|\/\*[^]*?(?:\*\/|$)/y;
const WRONG_QUOTES = /'[^'\n]*'|`[^`\n]*`|[“”„][^“”"\n]*[“”"]|[‘’][^‘’\n]*[‘’]/y;
/** Names of string variables that hold no JSON, whatever their value is. */
const PLAIN_NAME =
  /^var\.(?:.*[._])?(?:arn|name|url|uri|region|image|bucket|cidr|cidr_block|email|host|hostname|domain|env|environment|(?:subnet|vpc|security_group|tenant|subscription)_id)(?:s?#\d+)?$/;

const isScalar = ({ type }: Unknown): boolean => type.kind === 'number' || type.kind === 'bool';

/** Whether `jsonencode()` of the value has quotes in it. */
function encodesQuotes(piece: Piece): boolean {
  if (!piece.encodes) return true;
  const isUntyped = piece.encodes.kind === 'unknown' && piece.encodes.type.kind === 'any';
  const encodes = (isUntyped && (piece.encodes as Unknown).example) || piece.encodes;
  const kinds = /list|set|tuple/.test(kindOf(encodes))
    ? elementTypes(typeOf(encodes)).map(({ kind }) => kind)
    : [kindOf(encodes)];
  return kinds.some((kind) => kind !== 'number' && kind !== 'bool');
}

/** Splits a rendering into JSON's tokens, and notes what is wrong inside them. */
export class Tokenizer {
  private at = 0;
  private readonly text: string;

  constructor(
    private readonly rendering: Rendering,
    private readonly problems: Problem[],
  ) {
    this.text = rendering.text;
  }

  next(): Token {
    const { text } = this;
    for (;;) {
      let code = text.charCodeAt(this.at);
      while (code === 32 || code === 10 || code === 13 || code === 9) code = text.charCodeAt(++this.at);
      const start = this.at;
      const first = text.charAt(start);
      if (first === '') return this.token('end', start);
      if (first === '"') return this.string();
      if (this.match(FOREIGN)) return this.stop({ kind: 'foreign', start, end: this.at });
      if ('{}[],:='.includes(first)) return this.token(first as Token['kind'], this.at++);
      if (text.startsWith('\\"', start)) return this.stop({ kind: 'escaped-quote', start, end: start + 2 });
      if (/\s|\u200B/.test(first)) {
        this.problems.push({ kind: first === '\uFEFF' ? 'byte-order-mark' : 'odd-space', start, end: ++this.at });
      } else if ('#/'.includes(first) && !this.startsValue(start) && this.match(COMMENT))
        this.problems.push({ kind: 'comment', start, end: this.at });
      else if (this.match(WRONG_QUOTES)) {
        this.problems.push({ kind: 'wrong-quotes', start, end: this.at });
        return this.token('string', start);
      } else return this.word();
    }
  }

  /** Whether an interpolated value, such as the colour "#fff", starts here. */
  private startsValue(offset: number): boolean {
    const inserted = this.rendering.insertedAt(offset).at(-1);
    return inserted?.start === offset && !/\s/.test(this.text.slice(offset, inserted.end));
  }

  private token(kind: Token['kind'], start: number): Token {
    return { kind, start, end: this.at };
  }

  private stop(problem?: Problem): Token {
    if (problem) this.problems.push(problem);
    return this.token('stop', this.at);
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const found = pattern.test(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private string(): Token {
    const { text, rendering } = this;
    const quote = this.at++;
    for (;;) {
      this.match(STRING_BODY);
      const start = this.at;
      const next = text.charAt(start);
      const hole = rendering.holeAt(start);
      if (hole && rendering.pieceAt(start).directive) return this.stop();
      const isPath = next === '\\' && /^\W[C-E]:\\[bfnrt]\w/.test(text.slice(Math.max(start - 3, 0), start + 3));
      if (next === '\\' && !isPath && this.match(ESCAPE)) continue;
      const cause = this.causeAt(start, quote, hole);
      const inserted =
        cause && rendering.pieceAt(start).via && rendering.insertedAt(start).find((range) => range.start > quote);
      if (cause && inserted) {
        this.problems.push({ kind: 'unescaped-value', start, end: start + 1, inserted, quote, cause });
        this.at = inserted.end;
        continue;
      }
      this.at++;
      if (next === '"') return this.token('string', quote);
      if (next === '' || next === '\n' || next === '\r')
        return this.stop({ kind: 'open-string', start: quote, end: start });
      if (next === '\\') this.problems.push({ kind: isPath ? 'windows-path' : 'bad-escape', start, end: start + 1 });
      else if (next !== HOLE) this.problems.push({ kind: 'control-character', start, end: start + 1 });
    }
  }

  /** What would be wrong with the character, had an interpolated value put it in a string. */
  private causeAt(
    offset: number,
    quote: number,
    hole?: Unknown,
  ): Extract<Problem, { kind: 'unescaped-value' }>['cause'] | undefined {
    const next = this.text.charAt(offset);
    if (next === '' || (next === HOLE && !hole?.holds)) return undefined;
    const piece = this.rendering.pieceAt(offset);
    if (hole)
      return hole.holds === 'lines' ? 'line break' : hole.holds === 'json' && encodesQuotes(piece) ? 'JSON' : undefined;
    if (next !== '"') return next === '\\' ? 'backslash' : next === '\t' ? 'tab' : 'line break';
    if (piece.encodes || !piece.via) return piece.encodes && 'JSON';
    if (this.rendering.insertedAt(offset).at(-1)!.start <= quote) return undefined;
    // A separator such as `", "` leaves the string on purpose, and enters another.
    return /^\s*[,:\]}][^"]*"/.test(this.text.slice(offset + 1, this.rendering.insertedAt(offset).at(-1)!.end))
      ? undefined
      : 'quote';
  }

  /** Whether the literal just read is only the start of an interpolated value, such as "12:30" or "3 days". */
  private opensText(start: number): boolean {
    const inserted = /[ :]/.test(this.text.charAt(this.at)) ? this.rendering.insertedAt(start).at(-1) : undefined;
    return inserted?.start === start && /^[ :]+\w[^",{}[\]]*$/.test(this.text.slice(this.at, inserted.end));
  }

  private word(): Token {
    const { text, rendering } = this;
    const start = this.at;
    if (rendering.holeAt(start)?.holds === 'json') return this.token('value', this.at++);
    this.match(WORD);
    const beforeComment = /^(?:true|false|null|[\d.\uFFFC]+)(?=\/[/*]|#)/.exec(text.slice(start, this.at));
    if (beforeComment) this.at = start + beforeComment[0].length;
    const word = text.slice(start, this.at);
    if (LITERAL.test(word) && !this.opensText(start)) return this.token('value', start);
    const pieces = word.includes(HOLE) ? rendering.piecesIn(start, this.at) : [];
    if (pieces.some((piece) => piece.directive)) return this.stop();
    const holes = pieces.flatMap((piece) => piece.hole ?? []);
    const isText = holes.some(
      ({ holds, id }) =>
        holds === 'plain' || holds === 'lines' || (/#\d+\.key$/.test(id ?? '') && text[this.at] === ':'),
    );
    const presumed = holes.some((hole) => !isScalar(hole) && PLAIN_NAME.test(hole.id ?? ''));
    const mayBeJson = holes.length > 0 && !isText && /^-?[\d.\uFFFC]+(?:[eE][+-]?[\d\uFFFC]+)?$/.test(word);
    if (mayBeJson && !presumed) return this.token(holes.every(isScalar) ? 'value' : 'opaque', start);
    // Text that was interpolated as a value, and not as a piece of JSON.
    const texts = rendering
      .insertedAt(start)
      .filter((range) => !/^\s*[{["',]|":/.test(text.slice(range.start, range.end)));
    const inserted =
      texts.find((range) => range.start === start && !/["{[]/.test(text.slice(start, range.end))) ?? texts.at(-1);
    if (!inserted) return this.token('word', start);
    this.problems.push({ kind: 'unquoted-value', start, end: this.at, inserted, presumed: mayBeJson });
    if (inserted.end > this.at) {
      this.at = inserted.end;
      this.match(WORD);
    }
    // What follows without a space, as in `${arn}:*`, belongs to it.
    this.match(/(?::[^\s{}[\],:"]+)*/y);
    return inserted.start < start ? this.stop() : this.token('string', start);
  }
}
