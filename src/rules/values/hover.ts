import { contains } from '../../hcl/tree.ts';
import { convert } from '../../module/convert.ts';
import { constantValue } from '../../module/evaluation/constant.ts';
import type { Location } from '../../module/files.ts';
import type { Workspace } from '../../module/workspace.ts';
import { sourceText } from '../source-text.ts';
import type { Arrival } from './arrival.ts';
import { account, formatValue, quoted } from './message.ts';
import { read } from './reading.ts';
import { givenBy } from './rule.ts';

export interface ValueHover {
  location: Location;
  markdown: string;
  declaration?: Location;
}

/** What Terraform receives for the `-var`, `TF_VAR_` or Terragrunt input at an offset. */
export async function valueHover(file: string, offset: number, workspace: Workspace): Promise<ValueHover | undefined> {
  const rangeOf = ({ location, route }: Arrival): Location => {
    const before =
      route === 'flag'
        ? sourceText(workspace, { file, start: Math.max(location.start - 12, 0), end: location.start })
        : '';
    return { ...location, start: location.start - (/--?var\s+$/.exec(before)?.[0].length ?? 0) };
  };
  const here = (await givenBy(file, workspace)).arrivals.filter(
    (arrival) =>
      arrival.route !== 'file' &&
      [rangeOf(arrival), arrival.nameAt].some((place) => place.file === file && contains(place, offset)),
  );
  const [first] = here;
  if (!first) return undefined;
  const variable = here.find((arrival) => arrival.variable)?.variable;
  const blocks = [...new Set(here.map(describe))].slice(0, 4);
  return {
    location: contains(rangeOf(first), offset) ? rangeOf(first) : first.nameAt,
    markdown: blocks.join('\n\n'),
    declaration: variable && { file: variable.file.path, ...variable.block.header },
  };
}

function describe(arrival: Arrival): string {
  const { variable, module } = arrival;
  const lines = account(arrival);
  const { parsed } = read(arrival);
  const value = parsed && variable && convert(parsed.value, variable.type, constantValue).value;
  if (arrival.isOverridden) lines.push(['Not used', 'a later value wins']);
  else if (value) lines.push(['It becomes', quoted(arrival, formatValue(value))]);
  else if (!variable)
    lines.push([`var.${arrival.name}`, module ? 'is not declared' : 'is in a module that cannot be found from here']);
  const width = Math.max(...lines.map(([label]) => label.length)) + 2;
  const body = lines.map(([label, text]) => `${label}:`.padEnd(width) + text).join('\n');
  // Longer than any run of backticks in the user's text, so that it stays text.
  const fence = '`'.repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${body}\n${fence}`;
}
