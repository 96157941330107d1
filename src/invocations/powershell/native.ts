import * as t from '../text.ts';
import { splitCommandLine } from '../windows.ts';
import { evaluate, interpolate } from './evaluate.ts';
import { itemsOf, printed, type PowerShell } from './state.ts';
import type { Node } from './syntax.ts';

/** The arguments that a program gets. */
export function nativeArguments(ps: PowerShell, nodes: Node[]): t.Word[] {
  const words = nodes.flatMap((node, index) => {
    const own = wordsOf(ps, node);
    // Two arguments with nothing between them were meant as one.
    const isSplit = nodes[index + 1]?.start === node.end || nodes[index - 1]?.end === node.start;
    const mark = t.because('powershell-split', t.literal('', ps.at(node)));
    return isSplit ? own.map(({ text, site }) => ({ site, text: [...text, ...mark] })) : own;
  });
  return words.flatMap(({ text, site }) => {
    const characters = t.flat(text);
    if (ps.passing === 'standard' || (ps.passing === 'either' && !characters.includes('\\"'))) return { text, site };
    const quote = t.literal(/\s/.test(characters.replace(/(?<!\\)"[^"]*"/g, '')) ? '"' : '', site.location);
    return splitCommandLine([...quote, ...text, ...quote]).map((part) => ({ text: part, site }));
  });
}

function wordsOf(ps: PowerShell, node: Node): t.Word[] {
  const at = ps.at(node);
  if (node.kind === 'string') return [interpolate(ps, node)];
  if (node.kind === 'list') {
    // Items with no space between them are joined again.
    const isTight = node.items.every((item, index) => !index || item.start === node.items[index - 1]!.end + 1);
    const items = node.items.flatMap((item) => wordsOf(ps, item));
    return isTight && items[0]
      ? [
          t.word(
            t.join(
              items.map(({ text }) => text),
              t.literal(',', at),
            ),
            at,
            items[0].site,
          ),
        ]
      : items;
  }
  return itemsOf(evaluate(ps, node))
    .filter((item) => item.kind !== 'scalar' || t.flat(item.text) !== 'null')
    .map((item) => t.wordOf(printed(item, at), at));
}
