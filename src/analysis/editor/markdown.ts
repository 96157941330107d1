import { elementsOf } from '../../module/evaluation/elements.ts';
import { textOf, type Value } from '../../module/value.ts';

const maxLines = 60;

/** Users' text, kept from being read as Markdown. */
export const plain = (text: string): string =>
  text.replace(/[\\`*[\]<>#|~&$]|(?<!\w)_|_(?!\w)/g, '\\$&').replaceAll('\n', '  \n');

export function codeBlock(code: string): string {
  const lines = code.split('\n').map((line) => (line.length > 200 ? `${line.slice(0, 200)}…` : line));
  const shown = (lines.length > maxLines ? [...lines.slice(0, maxLines), '…'] : lines).join('\n');
  let fence = '```';
  while (shown.includes(fence)) fence += '`';
  return `${fence}terradelve-hcl\n${shown}\n${fence}`;
}

/** A value as HCL, with `…` for what is unknown. */
export function formatValue(value: Value, indent = ''): string {
  if (value.kind === 'string')
    return JSON.stringify(value.pieces.map(({ hole, text }) => (hole ? '…' : text)).join(''));
  if (!('items' in value || 'entries' in value)) return textOf(value) ?? (value.kind === 'null' ? 'null' : '…');
  const inner = `${indent}  `;
  const isList = 'items' in value;
  const members = elementsOf(value)
    .slice(0, maxLines)
    .map(({ key, value }) => {
      const name = isList ? '' : `${formatValue(key).replace(/^"([a-z_][\w-]*)"$/i, '$1')} = `;
      return name + formatValue(value, inner);
    });
  const inline = isList ? `[${members.join(', ')}]` : `{ ${members.join(', ')} }`;
  if (inline.length < 60 && !inline.includes('\n')) return members.length ? inline : inline.replaceAll(' ', '');
  const lines = members.map((member) => `${inner}${member}${isList ? ',' : ''}\n`).join('');
  return isList ? `[\n${lines}${indent}]` : `{\n${lines}${indent}}`;
}
