import type { Insertion } from '../../module/value.ts';
import type { Edit, Finding, Fix } from '../finding.ts';
import { excerpt, sourceText } from '../source-text.ts';
import { wrapIn } from '../wrap-fix.ts';
import type { Problem } from './problem.ts';
import type { Context } from './syntax-findings.ts';

type InterpolationProblem = Extract<Problem, { inserted: unknown }>;

const encoding = ({ file, expression }: Insertion): Fix => wrapIn('jsonencode', file, expression);

export function interpolationFinding(problem: InterpolationProblem, context: Context): Finding {
  const { rendering, workspace } = context;
  const { insertion } = problem.inserted;
  const location = { file: insertion.file, start: insertion.start, end: insertion.end };
  const written = excerpt(workspace, location);
  const isDefault = rendering.standIns.has(rendering.pieceAt(problem.start));
  const value = isDefault ? 'Its default value' : 'Its value';
  const at = rendering.written(problem.start, problem.start + 1);
  const related = at && [{ location: at, message: 'The value comes from here.' }];
  if (problem.kind === 'unquoted-value') {
    const joins = insertion.expression.kind === 'call' && insertion.expression.name === 'join';
    const cause = problem.presumed ? 'By its name it is plain text' : `${value} is plain text`;
    const remedy = joins
      ? 'Use jsonencode() on the list, in place of the brackets and join().'
      : 'Wrap it in jsonencode(), or put quotes around it.';
    const severity = isDefault || problem.presumed ? 'warning' : 'error';
    const fixes = insertion.indirect ? undefined : joins ? joinFix(problem, context) : quotingFix(problem, context);
    return {
      rule: 'json-unquoted-value',
      severity,
      location,
      message: `${written} will make the JSON invalid. ${cause}, and it stands outside quotes. ${remedy}`,
      related,
      fixes,
    };
  }
  const isJson =
    problem.cause === 'JSON' ||
    (problem.cause === 'quote' && /^\s*[{[]/.test(rendering.text.slice(problem.inserted.start, problem.start)));
  const quotes = surrounding(problem, '""', context);
  const fixes: Fix[] = [];
  if (quotes && isJson) fixes.push({ title: 'Remove the quotes', edits: quotes });
  if (quotes)
    fixes.push({
      title: isJson ? 'Encode it as a JSON string' : 'Use jsonencode() in place of the quotes',
      edits: [...quotes, ...encoding(insertion).edits],
    });
  const message = isJson
    ? `${written} will break the JSON string around it. ${value} is JSON, with quotes of its own. Remove the quotes around it; if a string is wanted, wrap it in jsonencode() instead.`
    : `${written} will break the JSON string around it. ${value} holds a ${problem.cause}, and interpolation escapes nothing. Build the string with jsonencode(), in place of the quotes.`;
  return { rule: 'json-unescaped-value', severity: isDefault ? 'warning' : 'error', location, message, related, fixes };
}

/** The edits that remove a pair of characters, when the interpolation is all that stands between them. */
function surrounding(
  { inserted: { start, end, insertion } }: InterpolationProblem,
  pair: string,
  { rendering }: Context,
): Edit[] | undefined {
  const [before, after] = [rendering.written(start - 1, start), rendering.written(end, end + 1)];
  const fits =
    `${rendering.text[start - 1]}${rendering.text[end]}` === pair &&
    before?.end === insertion.start &&
    after?.start === insertion.end;
  return fits && !insertion.indirect ? [before, after].map((place) => ({ ...place, text: '' })) : undefined;
}

function quotingFix(
  { inserted: { start, end, insertion } }: InterpolationProblem,
  { rendering: { text } }: Context,
): Fix[] | undefined {
  const standsAlone = /[\s:,[{]/.test(text[start - 1] ?? ' ') && /^(?:[\s,\]}]|:\s|$)/.test(text.slice(end, end + 2));
  return standsAlone ? [encoding(insertion)] : undefined;
}

function joinFix(problem: InterpolationProblem, context: Context): Fix[] | undefined {
  const { file, expression } = problem.inserted.insertion;
  const brackets = surrounding(problem, '[]', context);
  const list = expression.kind === 'call' && expression.args.length === 2 ? expression.args[1] : undefined;
  if (!brackets || !list) return undefined;
  const text = `jsonencode(${sourceText(context.workspace, { file, start: list.start, end: list.end })})`;
  return [
    {
      title: 'Use jsonencode() on the list',
      edits: [...brackets, { file, start: expression.start, end: expression.end, text }],
    },
  ];
}
