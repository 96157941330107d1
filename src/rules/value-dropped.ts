import { constantString } from '../hcl/tree.ts';
import { HOLE, slice } from '../invocations/text.ts';
import { convert } from '../module/convert.ts';
import { constantValue } from '../module/evaluation/constant.ts';
import type { Report } from './rule.ts';
import { sourceText } from './source-text.ts';
import { walkTyped } from './values/literals.ts';
import { formatValue, placeOf, report } from './values/message.ts';
import { nearName } from './values/near-name.ts';
import { read } from './values/reading.ts';
import { MAX_REPORTS, valueRule } from './values/rule.ts';

export const valueDropped = valueRule(
  'value-dropped',
  'An attribute that the type does not declare is silently dropped.',
  (arrival) => {
    const { variable, text } = arrival;
    const { parsed } = read(arrival);
    if (!parsed || !variable || arrival.isOverridden) return [];
    const reports: Report[] = [];
    walkTyped(parsed.expression, variable.type, (node, type) => {
      if (node.kind !== 'object' || type.kind !== 'object') return;
      const given = new Set(node.items.map(({ key }) => constantString(key)));
      for (const { key } of node.items) {
        if (reports.length >= MAX_REPORTS) return;
        const name = constantString(key);
        if (name === undefined || name.includes(HOLE) || name === '//' || type.attributes.has(name)) continue;
        const meant = nearName(
          name,
          [...type.attributes.keys()].filter((candidate) => !given.has(candidate)),
        );
        // A misspelt required attribute is a missing one, which has its own finding.
        if (meant ? !type.attributes.get(meant)!.optional : arrival.isShared) continue;
        const inner = key.kind === 'literal' ? key : { start: key.start + 1, end: key.end - 1 };
        const place = text
          ? slice(text, inner.start, inner.end).find((piece) => piece.text)
          : parsed.file
            ? placeOf(arrival, inner)
            : undefined;
        const canRename = meant && place && sourceText(arrival.workspace, place) === name;
        const { value } = convert(constantValue(node), type, constantValue);
        const headline = `Terraform silently drops ${name} from ${arrival.name}, as the type has no such attribute. ${meant ? `Did you mean ${meant}?` : 'Remove it, or add it to the type.'}`;
        reports.push(
          report(arrival, headline, {
            severity: 'warning',
            location: placeOf(arrival, key),
            receives: value && formatValue(value),
            fixes: canRename
              ? [
                  {
                    title: `Change to ${meant}`,
                    edits: [{ file: place.file, start: place.start, end: place.end, text: meant }],
                  },
                ]
              : [],
          }),
        );
      }
    });
    return reports;
  },
);
