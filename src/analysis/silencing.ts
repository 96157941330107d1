import type { Body, Span } from '../hcl/syntax.ts';
import { walk } from '../hcl/tree.ts';
import type { Location, Source } from '../module/files.ts';
import { memoize } from '../module/memoize.ts';
import type { Module } from '../module/module.ts';
import { survey } from '../module/survey.ts';
import { asConfig, type Workspace } from '../module/workspace.ts';
import type { Finding } from '../rules/finding.ts';

interface Silence extends Span {
  /** None means every rule. */
  rules?: string[];
}

const comment = /(?:#|\/\/|\/\*)[ \t]*terradelve-ignore(?![\w-]):?[ \t]*([a-z][\w-]*(?:[ \t]*,[ \t]*[\w-]+)*)?/g;
/** What may precede a comment that has its line to itself. A template has no comments outside `${…}`. */
const nothing = /^\s*(?:\$\{~?\s*""\s*)?$/;
const hclName = /\.(?:tf|tofu|tfvars|hcl)$/;

/** Plain JSON has no comments, so a finding in a file that a `module` reads is also silenced at its calls. */
export function isSilenced({ rule, location }: Finding, workspace: Workspace, module?: Module): boolean {
  const covers = ({ file, start }: Location): boolean => {
    const source = workspace.read(file);
    if (!('text' in source)) return false;
    return silencesIn(source).some((s) => s.start <= start && start <= s.end && (s.rules?.includes(rule) ?? true));
  };
  const uses = module ? survey(module).files.filter(({ use }) => use.path === location.file) : [];
  return covers(location) || (uses.length > 0 && uses.every(({ use }) => covers(use.call)));
}

const silencesIn = memoize((source: Source): Silence[] => {
  const { text } = source;
  if (!text.includes('terradelve-ignore')) return [];
  return Array.from(text.matchAll(comment), ({ index, 1: names }) => {
    let line = lineAt(text, index);
    const { start } = line;
    const standsAlone = nothing.test(text.slice(start, index));
    if (standsAlone) {
      do line = lineAt(text, line.end + 1);
      while (line.end < text.length && /^\s*(?:#|\/\/|$)/.test(text.slice(line.start, line.end)));
    }
    let { end } = line;
    if (hclName.test(source.path)) end = endOfItem(asConfig(source), line);
    else if (standsAlone) end = endOfCommand(text, line);
    return { start, end, rules: names?.split(/\s*,\s*/) };
  });
});

function lineAt(text: string, offset: number): Span {
  const end = text.indexOf('\n', offset);
  return { start: offset ? text.lastIndexOf('\n', offset - 1) + 1 : 0, end: end < 0 ? text.length : end };
}

/** The end of the argument, block or expression that starts on a line. */
function endOfItem({ attributes, blocks }: Body, line: Span): number {
  const item = [...attributes, ...blocks].find(({ start, end }) => start <= line.end && line.start <= end);
  if (!item || item.start >= line.start) return Math.max(item?.end ?? 0, line.end);
  if ('blocks' in item) return endOfItem(item, line);
  let { end } = line;
  walk(item.value, (node) => {
    if (node.kind !== 'text' && node.start >= line.start && node.start < line.end) end = Math.max(end, node.end);
  });
  return end;
}

/** The end of a line, with its continuations and the lines indented under it. */
function endOfCommand(text: string, first: Span): number {
  const indentOf = ({ start, end }: Span): number => text.slice(start, end).search(/\S/);
  let last = first;
  for (let next = first; next.end < text.length;) {
    next = lineAt(text, next.end + 1);
    if (indentOf(next) < 0) continue;
    if (indentOf(next) <= indentOf(first) && !/[\\`]\s*$/.test(text.slice(last.start, last.end))) break;
    last = next;
  }
  return last.end;
}
