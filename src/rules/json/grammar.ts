import { HOLE } from '../../module/evaluation/pieces.ts';
import type { Problem } from './problem.ts';
import type { Rendering } from './rendering.ts';
import { Tokenizer, type Token } from './tokens.ts';

interface Container {
  opener: Token;
  /** Objects only. */
  keys?: Map<string, Token>;
}

/** `loose` follows unknown text, which may have ended anywhere in the container. */
type Expecting = 'first' | 'item' | 'colon' | 'value' | 'comma' | 'loose';

const MAX_PROBLEMS = 50;
/** Go's own parser goes no deeper. */
const MAX_DEPTH = 10_000;
/** Keys that people repeat on purpose, in place of comments. */
const COMMENT_KEY = /^"(?:\/\/|#|[_$]*comment_*)"$/i;

/** What keeps a rendering from being one JSON document. It goes on after a problem only where the intent is plain. */
export function problemsIn(rendering: Rendering): Problem[] {
  const checker = new Checker(rendering);
  checker.run();
  return checker.problems;
}

class Checker {
  readonly problems: Problem[] = [];
  private readonly tokens: Tokenizer;
  private readonly open: Container[] = [];
  private expecting: Expecting = 'value';
  private previous: Token = { kind: 'end', start: 0, end: 0 };
  /** The first closer that stands left of its opener's line, which tells where one is missing. */
  private outdented?: [opener: Token, closer: Token];

  constructor(private readonly rendering: Rendering) {
    this.tokens = new Tokenizer(rendering, this.problems);
  }

  run(): void {
    for (let token = this.tokens.next(); token.kind !== 'stop'; token = this.tokens.next()) {
      if (token.kind === 'end') return this.finish();
      if (!this.accept(token) || this.problems.length >= MAX_PROBLEMS) return;
      this.previous = token;
    }
  }

  private report(kind: Problem['kind'], { start, end }: Token, more = {}): false {
    this.problems.push({ kind, start, end, ...more } as Problem);
    return false;
  }

  /** False when nothing after this token can be judged. */
  private accept(token: Token): boolean {
    const container = this.open.at(-1);
    const { expecting, previous } = this;
    if (token.kind === '}' || token.kind === ']') return this.close(token);
    if (!container && expecting === 'comma') {
      if (token.kind === 'opaque') return false;
      return token.kind === ':' && previous.kind === 'string'
        ? this.report('no-braces', previous)
        : this.report('extra-value', token);
    }
    if (token.kind === 'opaque') {
      this.expecting = expecting === 'value' && container ? 'comma' : 'loose';
      return !!container;
    }
    if (token.kind === ':' || token.kind === '=') {
      this.expecting = 'value';
      if (expecting !== 'colon' && expecting !== 'loose') return this.report('stray-colon', token);
      if (token.kind === '=') this.report('equals', token);
      return true;
    }
    if (expecting === 'colon') return this.report(this.touches(token) ? 'inner-quote' : 'missing-colon', previous);
    if (token.kind === ',') {
      if (expecting === 'value') this.report('missing-value', token, { before: previous });
      else if (expecting === 'first' || expecting === 'item') this.report('dangling-comma', token);
      if (expecting !== 'first') this.expecting = 'item';
      return !!container;
    }
    if (expecting === 'comma' && (previous.kind !== 'opaque' || previous.end < token.start)) {
      if (this.touches(token)) return this.report('inner-quote', previous);
      if (token.kind === 'word') return this.report('bad-literal', token);
      this.report('missing-comma', previous, { next: token });
    }
    const isKey = container?.keys && expecting !== 'value' && (expecting !== 'loose' || this.isBeforeColon(token));
    return isKey ? this.key(token, container.keys!) : this.value(token);
  }

  /** Whether text goes on right after a closing quote, which so was not meant to close. */
  private touches(token: Token): boolean {
    return (
      this.previous.kind === 'string' &&
      this.previous.end === token.start &&
      (token.kind === 'word' || token.kind === 'value')
    );
  }

  private isBeforeColon({ end }: Token): boolean {
    return /^\s*:/.test(this.rendering.text.slice(end, end + 100));
  }

  private key(token: Token, keys: Map<string, Token>): boolean {
    this.expecting = 'colon';
    if (token.kind === '{' || token.kind === '[') return this.report('missing-key', token);
    if (
      token.kind === 'word' ||
      (token.kind === 'value' && this.rendering.holeAt(token.start)?.holds !== 'json' && this.isBeforeColon(token))
    ) {
      this.report('bare-key', token);
      return true;
    }
    const name = this.identity(token);
    const first = name === undefined ? undefined : keys.get(name);
    if (first && !COMMENT_KEY.test(name!)) this.report('duplicate-key', token, { first });
    if (name !== undefined) keys.set(name, token);
    return true;
  }

  /** Equal for keys that are equal whatever the unknowns are. */
  private identity({ start, end }: Token): string | undefined {
    const { rendering } = this;
    const text = rendering.text.slice(start, end);
    if (!rendering.standIns.size && !text.includes(HOLE)) return text;
    const ids = rendering
      .piecesIn(start, end)
      .flatMap((piece) => piece.hole ?? rendering.standIns.get(piece) ?? [])
      .map(({ id }) => id);
    return ids.includes(undefined) ? undefined : text + ids.join();
  }

  private value(token: Token): boolean {
    if (token.kind === '{' || token.kind === '[') {
      this.open.push({ opener: token, keys: token.kind === '{' ? new Map() : undefined });
      this.expecting = 'first';
      return this.open.length <= MAX_DEPTH;
    }
    this.expecting = 'comma';
    if (token.kind !== 'word') return true;
    this.report('bad-literal', token);
    return /^\s*[,\]}]/.test(this.rendering.text.slice(token.end, token.end + 100));
  }

  private close(token: Token): boolean {
    const { expecting, previous } = this;
    const container = this.open.pop();
    if (!container) return this.report('extra-closer', token);
    if (expecting === 'item') this.report('trailing-comma', previous, { closer: token });
    else if (expecting === 'value') this.report('missing-value', token, { before: previous });
    else if (expecting === 'colon') return this.report('missing-colon', previous);
    if ((token.kind === '}') !== !!container.keys)
      return this.report('wrong-closer', token, { opener: container.opener });
    if (!this.outdented && this.isOutdented(container.opener, token)) this.outdented = [container.opener, token];
    this.expecting = 'comma';
    return true;
  }

  private finish(): void {
    const innermost = this.open.at(-1);
    if (!this.rendering.text.trim()) this.report('empty', this.previous);
    if (!innermost || this.expecting === 'loose') return;
    const [opener, last] = this.outdented ?? [innermost.opener, this.previous];
    this.report('unclosed', last, { opener });
  }

  private isOutdented(opener: Token, closer: Token): boolean {
    const { text } = this.rendering;
    let start = closer.start;
    while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
    if (text[start - 1] !== '\n') return false;
    const before = text.slice(Math.max(opener.start - 200, 0), opener.start);
    return closer.start - start < before.slice(before.lastIndexOf('\n') + 1).search(/[^ \t]|$/);
  }
}
