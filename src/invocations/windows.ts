import { extent, flat, respell, slice, word, type Style, type Text, type Word } from './text.ts';

/**
 * Splits a command line as a Windows program does: double quotes group, and a backslash escapes only a quote. Go, unlike
 * an Azure task, also `readsPairs`: `""` inside quotes is a quote, and ends the group.
 */
export function splitCommandLine(line: Text, readsPairs = true): Text[] {
  const words: Text[] = [];
  let current: Text | undefined;
  let isQuoted = false;
  let closedAt = -1;
  for (const { 0: token, 1: backslashes, index } of flat(line).matchAll(/(\\*)"|\s|\\+|[^\\"\s]+/g)) {
    if (!isQuoted && !token.trim()) {
      current = undefined;
      continue;
    }
    if (!current) words.push((current = []));
    const text = slice(line, index, index + token.length).filter((piece) => piece.text || piece.cause);
    if (backslashes === undefined) current.push(...text);
    else if (backslashes.length % 2) current.push(...respell(text, `${'\\'.repeat(backslashes.length >> 1)}"`));
    else if (readsPairs && token === '"' && index === closedAt) current.splice(-1, 1, ...text);
    else {
      if (isQuoted) closedAt = index + token.length;
      current.push(...respell(text, '\\'.repeat(backslashes.length >> 1)), { ...text.at(-1)!, text: '', removed: '"' });
      isQuoted = !isQuoted;
    }
  }
  return words;
}

/** The arguments in a command line that no shell unquotes first. */
export function commandLineWords({ text: line, site }: Word, readsPairs = true): Word[] {
  const { location, escape = String } = site;
  const write: Style['write'] = (parts) =>
    escape('"') +
    parts.map((part) => (typeof part === 'string' ? escape(part.replaceAll('"', '\\"')) : part.source)).join('') +
    escape('"');
  return splitCommandLine(line, readsPairs).map((text) => word(text, extent(text, location), { write }));
}
