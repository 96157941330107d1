import type { Expression } from '../hcl/syntax.ts';
import { HOLE, flat } from '../invocations/text.ts';
import { decimal } from '../module/decimal.ts';
import { constantValue } from '../module/evaluation/constant.ts';
import { textOf } from '../module/value.ts';
import type { Report } from './rule.ts';
import { sourceText } from './source-text.ts';
import type { Arrival } from './values/arrival.ts';
import { explanation } from './values/causes.ts';
import { walkTyped } from './values/literals.ts';
import { placeOf, quoted, report } from './values/message.ts';
import { read, takesText } from './values/reading.ts';
import { requote } from './values/requote.ts';
import { MAX_REPORTS, valueRule } from './values/rule.ts';

export const valueChanged = valueRule(
  'value-changed',
  'A value is silently changed, as 1.30 is to "1.3".',
  (arrival) => {
    const { variable, name, text } = arrival;
    const { parsed } = read(arrival);
    if (!parsed || !variable || arrival.isOverridden) return [];
    if (text && takesText(variable)) return /string|any/.test(variable.type.kind) ? changedByHost(arrival) : [];
    const reports: Report[] = [];
    const type = arrival.route === 'terragrunt' && !variable.hasType ? ({ kind: 'string' } as const) : variable.type;
    walkTyped(parsed.expression, type, (node, { kind }) => {
      const written = parsed.source.slice(node.start, node.end);
      const result =
        kind === 'string' &&
        !flat(text ?? [])
          .slice(node.start, node.end)
          .includes(HOLE) &&
        asString(node, written, !!text);
      if (!result || result === written || reports.length >= MAX_REPORTS) return;
      const location = placeOf(arrival, node);
      const headline = `${quoted(arrival, written)} in ${name} silently becomes the string ${quoted(arrival, `"${result}"`)}. It has no quotes when Terraform reads it, so it is a ${node.kind === 'binary' ? 'calculation' : 'number'} first.`;
      const fixes = parsed.file
        ? [{ title: 'Put it in quotes', edits: [{ ...location, text: `"${written}"` }] }]
        : requote(arrival);
      reports.push(
        report(arrival, headline, { severity: 'warning', location, fixes, receives: parsed.file && `"${result}"` }),
      );
    });
    return reports;
  },
);

/** The string that a number becomes, or a date or range that HCL takes for arithmetic. */
function asString(node: Expression, written: string, isText: boolean): string | undefined {
  if (node.kind !== 'binary')
    return /^-?\d[\d.e+-]*$/i.test(written) && node.kind !== 'template' ? decimal(written) : undefined;
  const isMeantAsText = isText ? /^[\d.]+(?:[-/][\d.]+)+$/ : /^\d+(?:-\d+)+$|^\d+\/\d+\/\d+$/;
  return isMeantAsText.test(written) ? textOf(constantValue(node)) : undefined;
}

/** Text that the script's own language has changed, and that a string variable takes without complaint. */
function changedByHost(arrival: Arrival): Report[] {
  const { name, workspace, text = [] } = arrival;
  const number = text.find((piece) => piece.cause === 'number');
  if (number) {
    const { file, start, end } = number;
    const written = sourceText(workspace, number);
    const headline = `${quoted(arrival, written)} reaches ${name} as ${quoted(arrival, number.text)}. It has no quotes where it is defined, so it is read as a number there.`;
    return [
      report(arrival, headline, {
        severity: 'warning',
        fixes: [{ title: 'Put it in quotes', edits: [{ file, start, end, text: `'${written}'` }] }],
      }),
    ];
  }
  const isTypeName = text.some(
    (piece) => piece.cause?.endsWith('collection') && /^[A-Z]/.test(piece.text) && !piece.cause.startsWith('groovy'),
  );
  return isTypeName
    ? [
        report(arrival, `${name} gets the name of a type in place of its content.${explanation(arrival)}`, {
          severity: 'warning',
        }),
      ]
    : [];
}
