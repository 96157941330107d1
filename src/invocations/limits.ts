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

export const TOO_LONG = `runs for more than ${MAX_STEPS} steps`;
export const TOO_DEEP = 'nests its expressions, blocks or calls too deeply';
export const TOO_LARGE = 'builds too large a value';
