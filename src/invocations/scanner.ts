import { GivenUp, MAX_NESTING, TOO_DEEP } from './limits.ts';

/** The source is not in the grammar. */
class SyntaxFault extends Error {}

/** A position in source text, for the Groovy and PowerShell parsers. Patterns must be sticky. */
export class Scanner {
  at = 0;
  private depth = 0;

  constructor(readonly source: string) {}

  get done(): boolean {
    return this.at >= this.source.length;
  }

  sees(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source);
  }

  eat(pattern: RegExp): RegExpExecArray | null {
    const match = this.sees(pattern);
    if (match) this.at += match[0].length;
    return match;
  }

  need(pattern: RegExp): RegExpExecArray {
    return this.eat(pattern) ?? this.fail();
  }

  fail(): never {
    throw new SyntaxFault(`Unexpected text at offset ${this.at}.`);
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > MAX_NESTING) throw new GivenUp(TOO_DEEP);
    const result = parse();
    this.depth--;
    return result;
  }
}

/** The tree, or nothing when the source does not parse. */
export function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SyntaxFault) return undefined;
    throw error;
  }
}
