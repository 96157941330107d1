import type { Span } from '../../hcl/syntax.ts';
import type { Location } from '../../module/files.ts';
import type { Edit, Fix } from '../finding.ts';
import { sourceText } from '../source-text.ts';
import type { Context } from './syntax-findings.ts';

const END_OF_LOOP = /^\s*%\{~?\s*endfor\s*~?\}$/;

/**
 * Makes a `%{ for }` write a comma after every item but the last. `last` ends the loop's body, and is the comma if
 * there is one. `next` follows it in the rendering: the next round's first character, or the closing bracket.
 */
export function separatorFix(last: Location, next: Location, { loops, workspace }: Context): Fix | undefined {
  const { file } = last;
  const text = ({ start, end }: Span): string => sourceText(workspace, { file, start, end });
  const site = [...loops.values()].find(
    ({ file: other, node }) =>
      other === file && node.start < last.start && END_OF_LOOP.test(text({ start: last.end, end: node.end })),
  );
  if (!site || next.file !== file) return undefined;
  const { node, kind } = site;
  const hasComma = text(last) === ',';
  const gap = hasComma ? { start: node.end, end: next.start } : { start: node.header.end, end: next.start };
  if (gap.end < gap.start || text(gap).trim()) return undefined;
  const collection = text(node.collection);
  const isList = kind === 'list' || kind === 'tuple';
  const isMap = kind === 'map' || kind === 'object';
  if (!isList && !isMap && kind !== 'set') return undefined;
  const edits: Edit[] = [];
  let position = node.keyName?.name;
  if (position && !isList) position = `index(${isMap ? 'keys' : 'tolist'}(${collection}), ${position})`;
  if (!position) {
    position = ['i', 'j', 'n', 'position'].find((name) => !new RegExp(`\\b${name}\\b`).test(text(node)));
    if (!position) return undefined;
    edits.push({ file, start: node.valueName.start, end: node.valueName.start, text: `${position}, ` });
    const { start, end } = node.collection;
    if (!isList) edits.push({ file, start, end, text: `${isMap ? 'values' : 'tolist'}(${collection})` });
  }
  const comma = `%{ if ${position} < length(${collection}) - 1 },%{ endif }`;
  edits.push({ file, start: hasComma ? last.start : last.end, end: last.end, text: comma });
  return { title: 'Write a comma after every item but the last', edits };
}

/** Makes the test before a comma, such as `%{ if i < length(list) }`, leave out the last element. */
export function lastElementFix(comma: Location, { loops, workspace }: Context): Fix | undefined {
  const { file } = comma;
  const text = ({ start, end }: Span): string => sourceText(workspace, { file, start, end });
  for (const { file: other, node, kind } of loops.values()) {
    const position = other === file && (kind === 'list' || kind === 'tuple') && node.keyName?.name;
    const guard = node.body.find((part) => part.start < comma.start && comma.end < part.end);
    if (!position || guard?.kind !== 'if' || guard.otherwise.length) continue;
    const length = `length(${text(node.collection)})`;
    const written = text(guard.condition);
    const isOnlyComma = guard.then.every((part) => part.kind === 'text' && part.text.trim() === ',');
    const isCount =
      written.includes(length) &&
      written
        .replace(length, '')
        .replace(position, '')
        .search(/[a-z&|]/i) < 0;
    const { start, end } = guard.condition;
    const right = `${position} < ${length} - 1`;
    const isLast = node.body.every((part) => part.end <= guard.end || (part.kind === 'text' && !part.text.trim()));
    if (isOnlyComma && isCount && isLast && written !== right)
      return { title: `Change to ${right}`, edits: [{ file, start, end, text: right }] };
  }
  return undefined;
}
