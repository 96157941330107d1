import type { Location } from '../../module/files.ts';
import type { Fix } from '../finding.ts';
import { sourceText } from '../source-text.ts';
import { lastElementFix, separatorFix } from './loop-fixes.ts';
import type { Problem } from './problem.ts';
import type { Rendering } from './rendering.ts';
import type { Context, SyntaxProblem } from './syntax-findings.ts';

/** What stands on each side of a missing comma, in the string where the two meet. */
export function gapAfter(
  { end, next }: Extract<Problem, { kind: 'missing-comma' }>,
  rendering: Rendering,
): { before: Location; after: Location } {
  const before =
    rendering.insertedAt(end - 1).find((range) => range.end <= next.start)?.insertion ?? rendering.locate(end - 1);
  const after =
    rendering.insertedAt(next.start).find((range) => range.start >= end)?.insertion ?? rendering.locate(next.start);
  return { before: { file: before.file, start: before.start, end: before.end }, after };
}

const LITERALS: Record<string, string> = { true: 'true', false: 'false', null: 'null', none: 'null', nil: 'null' };

/** A fix, where there is one right answer and the text at fault is literal. */
export function syntaxFix(problem: SyntaxProblem, context: Context): Fix | undefined {
  const { rendering, workspace } = context;
  if (problem.kind === 'missing-comma') return commaFix(gapAfter(problem, rendering), context);
  const place = rendering.written(problem.start, problem.end);
  if (!place) return undefined;
  const text = rendering.text.slice(problem.start, problem.end);
  const written = sourceText(workspace, place);
  const fix = (title: string, replacement: string, at = place): Fix => ({
    title,
    edits: [{ ...at, text: replacement }],
  });
  const escaped = (json: string): string =>
    rendering.pieceAt(problem.start).quoted ? json.replace(/["\\]/g, '\\$&') : json;
  const quoted = (inner: string): string => escaped('"') + inner + escaped('"');
  const line = sourceText(workspace, { ...place, start: Math.max(place.start - 300, 0), end: place.start })
    .split('\n')
    .at(-1)!;
  switch (problem.kind) {
    case 'trailing-comma': {
      const closer = rendering.written(problem.closer.start, problem.closer.end);
      if (closer && between(place, closer, context)?.trim() === '') return fix('Remove the comma', '');
      return closer && (separatorFix(place, closer, context) ?? lastElementFix(place, context));
    }
    case 'dangling-comma':
      return /[,[{]\s*$/.test(line) ? fix('Remove the comma', '') : undefined;
    case 'equals':
      return fix('Use a colon', ':');
    case 'odd-space':
      return fix('Use a plain space', ' ');
    case 'comment': {
      const space = /[ \t]*$/.exec(line)![0];
      const lineBreak =
        space === line
          ? (/^\r?\n/.exec(sourceText(workspace, { ...place, start: place.end, end: place.end + 2 }))?.[0] ?? '')
          : '';
      return written.includes('%{')
        ? undefined
        : fix('Remove the comment', '', {
            ...place,
            start: place.start - space.length,
            end: place.end + lineBreak.length,
          });
    }
    case 'bad-literal': {
      const literal = Object.hasOwn(LITERALS, text.toLowerCase()) ? LITERALS[text.toLowerCase()] : undefined;
      if (literal) return fix(`Write ${literal}`, literal);
      const isWhole = /[:,[]\s*$/.test(line) && /^\s*[,\]}]/.test(rendering.text.slice(problem.end, problem.end + 100));
      return isWhole && written === text && /^(?:[a-z][\w-]*|0\d{4,})$/i.test(text)
        ? fix('Put it in quotes', quoted(text))
        : undefined;
    }
    case 'bare-key':
      return written === text && /^[\w.-]+$/.test(text) ? fix('Put the key in quotes', quoted(text)) : undefined;
    case 'wrong-quotes': {
      const isPlain = !/["\\]/.test(text.slice(1, -1)) && written[0] === text[0] && !written.endsWith('\\"');
      return isPlain ? fix('Use double quotes', quoted(written.slice(1, -1))) : undefined;
    }
    case 'escaped-quote': {
      // Only where no quote is bare can all the backslashes go.
      const places = [...rendering.text.matchAll(/\\?"/g)].map(
        ({ 0: found, index }) => found.length === 2 && rendering.written(index, index + 1),
      );
      const isUniform = places.every((at) => at && at.end - at.start === 1) && !rendering.text.includes('\\\\');
      const edits = new Map((places as Location[]).map((at) => [at.start, { ...at, text: '' }]));
      return isUniform ? { title: 'Remove the backslashes', edits: [...edits.values()] } : undefined;
    }
    case 'extra-closer':
      return rendering.text.slice(problem.end).trim() ? undefined : fix('Remove the bracket', '');
    case 'bad-escape':
    case 'windows-path':
      return fix('Double the backslash', written + written);
    case 'control-character':
      return text === '\t' ? fix('Write \\t', escaped('\\t')) : undefined;
    default:
      return undefined;
  }
}

function between(before: Location, after: Location, { workspace }: Context): string | undefined {
  const inOrder = before.file === after.file && before.end <= after.start;
  return inOrder ? sourceText(workspace, { file: before.file, start: before.end, end: after.start }) : undefined;
}

function commaFix({ before, after }: ReturnType<typeof gapAfter>, context: Context): Fix | undefined {
  const gap = between(before, after, context);
  if (gap === undefined) return separatorFix(before, after, context);
  const insert = (at: number): Fix => ({
    title: 'Add the comma',
    edits: [{ file: before.file, start: at, end: at, text: ',' }],
  });
  // The comma goes with the item that is optional.
  if (/^\s*(?:%\{~?\s*endif\s*~?\}\s*)?$/.test(gap)) return insert(before.end);
  return /^\s*%\{~?\s*if\b[^{}]*\}\s*$/.test(gap) ? insert(after.start) : undefined;
}
