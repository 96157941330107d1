import { flat } from '../invocations/text.ts';
import type { Type } from '../module/types.ts';
import type { Fix } from './finding.ts';
import { sourceText } from './source-text.ts';
import { explanation } from './values/causes.ts';
import { placeOf, quoted, report } from './values/message.ts';
import { read } from './values/reading.ts';
import { asHcl } from './values/repair.ts';
import { requote } from './values/requote.ts';
import { valueRule } from './values/rule.ts';

const example = (type: Type | undefined): string =>
  /map|object/.test(type?.kind ?? '')
    ? '{ key = "value" }'
    : type && 'element' in type && type.element.kind === 'number'
      ? '[1, 2]'
      : '["a", "b"]';

export const valueSyntax = valueRule(
  'value-syntax',
  'Terraform cannot read a value, such as "a,b" for a list.',
  (arrival) => {
    const { fault } = read(arrival);
    if (fault?.rule !== 'syntax') return [];
    const { name, variable, parsed } = arrival;
    const location = fault.at && placeOf(arrival, fault.at);
    const culprit = fault.at && parsed?.file ? sourceText(arrival.workspace, location!) : undefined;
    const remedy = `${explanation(arrival)} Write it in HCL, as in ${example(variable?.type)}.`;
    const isAny =
      variable?.type.kind === 'any' && !parsed
        ? ' A variable with `type = any` is parsed as HCL, unlike one with no type.'
        : '';
    const headline = {
      malformed:
        'Terraform does not take this -var. It takes name=value as one argument, with no space before the equals sign.',
      empty: `The value of ${name} is empty, which is not an expression. Write an empty collection as [] or {}.`,
      commas: `Terraform does not split ${name} at its commas.${remedy}`,
      word: `Terraform takes ${culprit ? quoted(arrival, culprit) : 'a bare word'} in ${name} for a reference, and allows none here.${isAny}${
        isAny || parsed || /^\s*[[{]/.test(flat(arrival.text ?? [])) ? ' Put strings in double quotes.' : remedy
      }`,
      call: `The value of ${name} calls a function, which Terraform does not allow here. Write out the result.`,
      invalid: parsed
        ? `Terraform cannot read ${name}. A variable file ${name.endsWith('.json') ? 'in JSON allows no comment, single quote or trailing comma' : 'sets each name once, as name = value, with strings in double quotes'}.`
        : `Terraform cannot read the value of ${name}.${isAny}${remedy}`,
    }[fault.kind];
    const isWholeWord = fault.kind === 'word' && culprit && /^[\s,\]}]$/.test(parsed!.source[location!.end] ?? ' ');
    let fixes: Fix[] = requote(arrival);
    if (isWholeWord) fixes = [{ title: 'Put it in quotes', edits: [{ ...location!, text: `"${culprit}"` }] }];
    else if (
      arrival.route === 'terragrunt' &&
      /^"[^$]*"$/.test(sourceText(arrival.workspace, arrival.location)) &&
      variable?.type.kind !== 'any'
    ) {
      fixes = asHcl(flat(arrival.text!), variable!.type, arrival.location);
    }
    return [
      report(arrival, headline, {
        location,
        fixes,
        receives: parsed && parsed.source.slice(parsed.expression.start, parsed.expression.end),
      }),
    ];
  },
);
