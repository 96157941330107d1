import type { Source, Unreadable } from '../module/files.ts';
import { memoize } from '../module/memoize.ts';

/** Memory goes by words and signs, up to some 250 bytes for each. An editor may hold four versions in a 2 GB heap. */
const maxMillions = 2;
const maxTokens = maxMillions * 1e6;

const overBudget: Unreadable = {
  problem: 'too-large',
  reason: `takes its module past the limit of ${maxMillions} million words and signs`,
};

const tokensIn = memoize(({ text }: Source): number => {
  let count = 0;
  // An escape splits a string into pieces, so both of its characters count.
  for (const token = /(?<=\\)\w|\w+|\S/g; token.test(text);) count++;
  return count;
});

/** Bounds what one piece of work reads, and so the syntax trees and values that it holds at once. */
export class Budget {
  hasRefused = false;
  private characters = 0;
  private tokens = 0;
  private readonly uncounted: Source[] = [];

  admit(source: Source | Unreadable): Source | Unreadable {
    if (!('text' in source)) return source;
    this.characters += source.text.length;
    if (this.characters <= maxTokens) {
      this.uncounted.push(source);
      return source;
    }
    for (const earlier of this.uncounted.splice(0)) this.tokens += tokensIn(earlier);
    if (this.tokens + tokensIn(source) > maxTokens) {
      this.hasRefused = true;
      return overBudget;
    }
    this.tokens += tokensIn(source);
    return source;
  }
}
