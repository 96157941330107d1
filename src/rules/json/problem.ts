import type { Inserted } from './rendering.ts';

/** A range of a rendering's text. */
export interface Range {
  start: number;
  end: number;
}

/** What is wrong with a rendering as JSON. */
export type Problem = Range &
  (
    | { kind: 'trailing-comma'; closer: Range }
    /** The range is the value before the gap. */
    | { kind: 'missing-comma'; next: Range }
    /** `before` is the token before the gap. */
    | { kind: 'missing-value'; before: Range }
    | { kind: 'unclosed' | 'wrong-closer'; opener: Range }
    | { kind: 'duplicate-key'; first: Range }
    /** `quote` opens the JSON string that the interpolation stands in. */
    | {
        kind: 'unescaped-value';
        inserted: Inserted;
        quote: number;
        cause: 'quote' | 'line break' | 'backslash' | 'tab' | 'JSON';
      }
    | { kind: 'unquoted-value'; inserted: Inserted; presumed?: boolean }
    | {
        kind:
          | 'empty'
          | 'dangling-comma'
          | 'extra-closer'
          | 'extra-value'
          | 'no-braces'
          | 'missing-colon'
          | 'equals'
          | 'missing-key'
          | 'bare-key'
          | 'stray-colon'
          | 'comment'
          | 'wrong-quotes'
          | 'escaped-quote'
          | 'inner-quote'
          | 'open-string'
          | 'bad-escape'
          | 'windows-path'
          | 'control-character'
          | 'bad-literal'
          | 'odd-space'
          | 'byte-order-mark'
          /** A placeholder of another template language, outside quotes. */
          | 'foreign';
      }
  );
