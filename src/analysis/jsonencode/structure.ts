import type { ForDirective, IfDirective } from '../../hcl/syntax.ts';
import { NotConvertible, type Scalar, type Token } from './tokens.ts';

export type Json =
  | Scalar
  | { kind: 'array' | 'object'; entries: Entry[] }
  | { kind: 'choice'; directive: IfDirective; then: Json; otherwise: Json };

/** An element of an array, a member of an object, or a directive around some of them. */
export type Entry =
  | { kind: 'item'; key?: Json; value: Json }
  | { kind: 'if'; directive: IfDirective; then: Entry[]; otherwise: Entry[] }
  | { kind: 'loop'; directive: ForDirective; body: Entry[] };

const maxDepth = 100;

/** The one JSON value that the tokens spell. Commas are ignored, so a misplaced one is mended on the way. */
export function parseValue(tokens: Token[], depth = 0): Json {
  const reader = new Reader(tokens, depth);
  const value = reader.value();
  if (!reader.isAtEnd()) refuse();
  return value;
}

function refuse(): never {
  throw new NotConvertible('Its brackets, keys and values do not pair up within each directive.');
}

class Reader {
  private at = 0;

  constructor(
    private readonly tokens: Token[],
    private depth: number,
  ) {}

  isAtEnd(closer?: string): boolean {
    while (this.tokens[this.at]?.kind === ',') this.at++;
    return this.tokens[this.at]?.kind === closer;
  }

  value(): Json {
    const token = this.tokens[this.at++];
    switch (token?.kind) {
      case 'string':
      case 'literal':
      case 'hole':
        return token;
      case '[':
      case '{': {
        if (++this.depth > maxDepth) throw new NotConvertible('It is nested too deeply.');
        const isObject = token.kind === '{';
        const entries = this.entries(isObject, isObject ? '}' : ']');
        this.depth--;
        this.at++;
        return { kind: isObject ? 'object' : 'array', entries };
      }
      case 'if': {
        const [then, otherwise] = [parseValue(token.then, this.depth), parseValue(token.otherwise, this.depth)];
        return { kind: 'choice', directive: token.directive, then, otherwise };
      }
      default:
        return refuse();
    }
  }

  private entries(isObject: boolean, closer?: string): Entry[] {
    const within = (tokens: Token[]): Entry[] => new Reader(tokens, this.depth).entries(isObject);
    const entries: Entry[] = [];
    while (!this.isAtEnd(closer)) {
      const token = this.tokens[this.at] ?? refuse();
      if (token.kind === 'if' || token.kind === 'loop') {
        this.at++;
        if (token.kind === 'loop') entries.push({ ...token, body: within(token.body) });
        else entries.push({ ...token, then: within(token.then), otherwise: within(token.otherwise) });
        continue;
      }
      const key = isObject ? this.value() : undefined;
      if (key && (this.tokens[this.at++]?.kind !== ':' || (key.kind !== 'string' && key.kind !== 'hole'))) refuse();
      const value = this.value();
      const next = this.tokens[this.at]?.kind ?? ',';
      // As in `${major}.0`, or an interpolation that brings its own comma.
      if (next === 'hole' || (value.kind === 'hole' && !/^(?:[,\]}]|if|loop)$/.test(next))) {
        throw new NotConvertible('An interpolation outside quotes is only a part of a JSON value.');
      }
      entries.push({ kind: 'item', key, value });
    }
    return entries;
  }
}
