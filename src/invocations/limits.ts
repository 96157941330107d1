/** A script has passed a limit. The message completes "This script …". */
export class GivenUp extends Error {}

export const MAX_STEPS = 100_000;
/** Of calls and blocks as a script runs. */
export const MAX_DEPTH = 200;
/** Of what our own parsers read. */
export const MAX_NESTING = 150;
/** Of one value: its characters, and the pieces or elements that they come in. */
export const MAX_LENGTH = 1 << 20;
export const MAX_PARTS = 20_000;
/** The environment variables of all its Terraform commands together. */
export const MAX_PASSED_ON = 100_000;

export const TOO_MANY = `passes more than ${MAX_PASSED_ON} variables to its commands`;
export const TOO_LONG = `runs for more than ${MAX_STEPS} steps`;
export const TOO_DEEP = 'nests its expressions, blocks or calls too deeply';
export const TOO_LARGE = 'builds too large a value';

/** In characters. A syntax tree of YAML takes several hundred times as much memory. */
export const MAX_SCRIPT = 1_000_000;
/** Far more than the stray brackets in a script's strings add up to. */
const MAX_BRACKETS = 1000;

/** Refuses text on which a library's parser would spend too much, before that sees it. */
export function admit(source: string): void {
  if (source.length > MAX_SCRIPT) throw new GivenUp('or a file that it reads has more than a million characters');
  let depth = 0;
  // A terminal's colour code, such as `\e[1m`, opens no bracket.
  for (const [sign] of source.matchAll(/[({]|\[(?![\d;]*[mK])|[)}\]]/g)) {
    depth = '([{'.includes(sign) ? depth + 1 : Math.max(depth - 1, 0);
    if (depth > MAX_BRACKETS) throw new GivenUp(TOO_DEEP);
  }
  if (/^[ \t]*(?:[-?] +){200}/m.test(source)) throw new GivenUp(TOO_DEEP);
}
