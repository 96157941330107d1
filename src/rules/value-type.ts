import { attributeOf, constantString } from '../hcl/tree.ts';
import { HOLE } from '../invocations/text.ts';
import { convert, type Mismatch } from '../module/convert.ts';
import { requiresBefore } from '../module/required-version.ts';
import { formatType } from '../module/types.ts';
import { kindOf, textOf } from '../module/value.ts';
import type { Fix } from './finding.ts';
import { nounFor } from './nouns.ts';
import type { Report } from './rule.ts';
import type { Arrival, Parsed } from './values/arrival.ts';
import { explanation } from './values/causes.ts';
import { isUsedAsCollection } from './values/collection-use.ts';
import { expressionAt } from './values/literals.ts';
import { brief, formatValue, placeOf, report } from './values/message.ts';
import { nearName } from './values/near-name.ts';
import { read, takesText } from './values/reading.ts';
import { asHcl } from './values/repair.ts';
import { requote } from './values/requote.ts';
import { valueRule } from './values/rule.ts';

export const valueType = valueRule(
  'value-type',
  'A value has the wrong shape for its variable, or lacks an attribute.',
  (arrival) => {
    const { variable } = arrival;
    const { parsed } = read(arrival);
    if (!parsed || !variable || arrival.isOverridden) return [];
    const nullable = attributeOf(variable.block, 'nullable')?.value;
    if (parsed.value.kind === 'null' && !variable.default && nullable?.kind === 'literal' && nullable.value === false) {
      return [
        report(
          arrival,
          `${arrival.name} is null, but its variable has \`nullable = false\` and no default. Give it a value.`,
        ),
      ];
    }
    const isEncoded =
      arrival.route === 'terragrunt' && takesText(variable) && /list|set|tuple|map|object/.test(kindOf(parsed.value));
    if (!variable.hasType)
      return isEncoded || (arrival.text && /^\s*[[{]/.test(parsed.source)) ? staysText(arrival) : [];
    if (isEncoded && variable.type.kind === 'string') return [];
    const { mismatch } = convert(parsed.value, variable.type);
    return mismatch && !dependsOnHole(mismatch) ? [misfit(arrival, parsed, mismatch)] : [];
  },
);

function dependsOnHole({ found, expected, missing }: Mismatch): boolean {
  if (missing) return 'entries' in found && [...found.entries.keys()].some((key) => key.includes(HOLE));
  return /number|bool/.test(expected.kind) && !!textOf(found)?.includes(HOLE);
}

function staysText(arrival: Arrival): Report[] {
  const { module, variable, name } = arrival;
  if (!isUsedAsCollection(module!, variable!)) return [];
  const { file, block } = variable!;
  const at = file.text.indexOf('{', block.header.end) + 1;
  const isOneLine = !file.text.slice(at, block.end).includes('\n');
  const edit = { file: file.path, start: at, end: at, text: `\n  type = any${isOneLine ? '\n' : ''}` };
  const canDeclare = !file.path.endsWith('.json') && (!isOneLine || !block.attributes.length);
  const headline = `${name} arrives as one string, but the module uses it as a collection. Terraform parses a value from outside only when the variable has a type: declare one.`;
  return [report(arrival, headline, { fixes: canDeclare ? [{ title: 'Declare `type = any`', edits: [edit] }] : [] })];
}

function misfit(arrival: Arrival, parsed: Parsed, { path, found, expected, missing, mixed }: Mismatch): Report {
  const subject =
    arrival.name +
    path
      .map((step) => (typeof step === 'string' && /^\w+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`))
      .join('');
  const node = expressionAt(parsed.expression, path);
  // A local of the wrong kind may suit its other uses: the fault is in passing it.
  const isMisused = arrival.route === 'argument' && arrival.isShared && !path.length && !missing;
  const location = isMisused ? arrival.location : placeOf(arrival, node);
  const text = isMisused ? undefined : constantString(node);
  let fixes: Fix[] = [];
  let headline = `${subject} is ${nounFor(found)}, which Terraform cannot convert to ${brief(formatType(expected))}.`;
  if (missing) {
    headline = `${'element' in expected ? 'Each element of ' : ''}${subject} lacks the required attribute${missing.length > 1 ? 's' : ''} ${missing.join(', ')}.`;
    const spare =
      node.kind === 'object' && expected.kind === 'object'
        ? node.items.map(({ key }) => key).filter((key) => !expected.attributes.has(constantString(key) ?? ''))
        : [];
    const typo = spare.find((key) => nearName(constantString(key) ?? '', missing));
    const meant = typo && nearName(constantString(typo)!, missing);
    headline += typo
      ? ` Is ${constantString(typo)} a misspelling of ${meant}?`
      : arrival.module && requiresBefore(arrival.module, 1, 3)
        ? ' Add it, if only as null.'
        : ' Add it, or make it optional() in the type.';
    if (typo && parsed.file)
      fixes = [
        {
          title: `Change to ${meant}`,
          edits: [{ ...placeOf(arrival, typo), text: typo.kind === 'literal' ? meant! : `"${meant}"` }],
        },
      ];
  } else if (mixed)
    headline = `The elements of ${subject} have no type in common, which ${formatType(expected)} needs. Declare \`type = any\` to allow that.`;
  else if (expected.kind === 'bool' && found.kind === 'string')
    headline += `${explanation(arrival)} Only true, false, 1 and 0 convert.`;
  else if (expected.kind === 'tuple' && 'items' in found)
    headline = `${subject} has ${found.items.length} elements, and its type takes exactly ${expected.elements.length}.`;
  else if (found.kind === 'string' && parsed.file && /^\s*[[{]|,/.test(text ?? ''))
    headline += ' A string in a file is neither split nor parsed again.';
  else headline += explanation(arrival);

  if (text && parsed.file && !parsed.file.endsWith('.json')) fixes = asHcl(text, expected, location);
  return report(arrival, headline, {
    location,
    fixes: fixes.length ? fixes : requote(arrival),
    receives: parsed.file && formatValue(found),
  });
}
