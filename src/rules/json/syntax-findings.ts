import type { ForDirective } from '../../hcl/syntax.ts';
import type { Location } from '../../module/files.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Finding } from '../finding.ts';
import { excerpt } from '../source-text.ts';
import type { LoopSite } from './documents.ts';
import type { Problem } from './problem.ts';
import type { Rendering } from './rendering.ts';
import { gapAfter, syntaxFix } from './syntax-fixes.ts';

export interface Context {
  rendering: Rendering;
  workspace: Workspace;
  loops: Map<ForDirective, LoopSite>;
  /** It goes to `jsondecode()`. */
  decoded: boolean;
}

export type SyntaxProblem = Exclude<Problem, { inserted: unknown }>;

/** The headline completes "Invalid JSON: …". */
const EXPLANATIONS: Record<Exclude<SyntaxProblem['kind'], 'duplicate-key' | 'windows-path'>, string> = {
  empty: 'there is no text. A document needs a value, such as {}.',
  'trailing-comma': 'trailing comma. Nothing follows it before the closing bracket. Write a comma only between items.',
  'dangling-comma': 'no item comes before this comma. Write a comma only between items.',
  'missing-comma': 'a comma is missing after this. The next item follows with nothing between them.',
  'missing-value': 'a value is missing. The key before it has none. Write a value, or null.',
  'missing-colon':
    'this key has no colon and value. In braces, each item is "key": value; a list takes square brackets.',
  'missing-key': 'this value has no key. Either the key is missing, or the object before it lacks its closing brace.',
  'bare-key': 'this key has no quotes. Put it in double quotes.',
  equals: '"=" after a key. That is HCL; JSON takes a colon.',
  'stray-colon':
    'a value is followed by this sign, as if it were a key. Look for a missing brace, bracket or value before it.',
  unclosed: 'a bracket is never closed. Its closing bracket belongs about here.',
  'wrong-closer': 'this bracket does not match the one that is open. Close that one first, or remove this one.',
  'extra-closer':
    'this bracket closes nothing. The document has already ended. Remove the bracket that is one too many.',
  'extra-value':
    'text goes on after the document has ended. Look for a bracket that closes too early, or put the values in [ ].',
  'no-braces': 'this key stands outside any object. Put { } around the members.',
  comment: 'JSON has no comments, and this one is part of the string. Remove it, or move it out of the string.',
  'wrong-quotes': 'these are not plain double quotes. JSON takes no other kind.',
  'escaped-quote':
    'a backslash stands before this quote. Heredocs and files keep backslashes, so write the quote alone.',
  'inner-quote': 'this string ends early. A quote inside it needs a backslash, or a quote before it is missing.',
  'open-string': 'this string is not closed on its line. Add the missing quote, or write \\n for a line break.',
  'bad-escape': 'this backslash starts no escape that JSON has. Double it.',
  'control-character': 'a string holds a raw tab or control character. Write it as an escape, such as \\t.',
  'bad-literal':
    'this is not a JSON value. Text needs double quotes, true, false and null are lower case, and a number has no leading zero.',
  'odd-space': 'this character looks like a space, but is not one that JSON allows. Replace it with a plain space.',
  'byte-order-mark': 'the file starts with a byte order mark, which file() keeps. Save it as UTF-8 without one.',
  foreign: 'this placeholder stands outside quotes, and nothing replaces it before the text is parsed.',
};

export function syntaxFinding(problem: SyntaxProblem, context: Context): Finding {
  const { rendering, workspace } = context;
  const location = placeOf(problem, rendering);
  const fix = syntaxFix(problem, context);
  const finding = { rule: 'json-syntax', location, fixes: fix && [fix] };
  if (problem.kind === 'duplicate-key') {
    const first = rendering.locate(problem.first.start, problem.first.end);
    const message = `The key ${excerpt(workspace, location)} occurs twice in one object. One value will be lost, or the JSON refused. Remove or rename one of them.`;
    return {
      rule: 'json-duplicate-key',
      severity: 'warning',
      location,
      message,
      related: [{ location: first, message: 'The first one is here.' }],
    };
  }
  if (problem.kind === 'windows-path') {
    return {
      ...finding,
      severity: 'warning',
      message:
        'This path will be changed. JSON reads the backslash and the letter after it as a control character. Double the backslash.',
    };
  }
  const related =
    'opener' in problem
      ? [{ location: rendering.locate(problem.opener.start), message: 'This bracket is still open.' }]
      : undefined;
  // jsondecode() stops reading at a stray closing bracket.
  const isHarmless =
    problem.kind === 'extra-closer' && context.decoded && /^[\s\]}]*$/.test(rendering.text.slice(problem.start));
  const isDefault = rendering.standIns.has(rendering.pieceAt(problem.start));
  const severity = isHarmless ? 'info' : isDefault ? 'warning' : 'error';
  return { ...finding, severity, message: `Invalid JSON: ${EXPLANATIONS[problem.kind]}`, related };
}

function placeOf(problem: SyntaxProblem, rendering: Rendering): Location {
  if (problem.kind === 'missing-comma') return gapAfter(problem, rendering).before;
  if (problem.kind !== 'missing-value') return rendering.locate(problem.start, problem.end);
  const { file, start, end } =
    rendering.emptyBetween(problem.before.start, problem.start) ?? rendering.locate(problem.before.start);
  return { file, start, end };
}
