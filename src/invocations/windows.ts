import { flat, respell, slice, type Text } from './text.ts';

/** Splits a command line as a Windows program does: double quotes group, and a backslash escapes only a quote. */
export function splitCommandLine(line: Text): Text[] {
  const words: Text[] = [];
  let word: Text | undefined;
  let isQuoted = false;
  for (const { 0: token, 1: backslashes, index } of flat(line).matchAll(/(\\*)"|\s|\\+|[^\\"\s]+/g)) {
    if (!isQuoted && !token.trim()) {
      word = undefined;
      continue;
    }
    if (!word) words.push((word = []));
    const text = slice(line, index, index + token.length).filter((piece) => piece.text || piece.cause);
    if (backslashes === undefined) word.push(...text);
    else if (backslashes.length % 2) word.push(...respell(text, `${'\\'.repeat(backslashes.length >> 1)}"`));
    else {
      word.push(...respell(text, '\\'.repeat(backslashes.length >> 1)), { ...text.at(-1)!, text: '', removed: '"' });
      isQuoted = !isQuoted;
    }
  }
  return words;
}
