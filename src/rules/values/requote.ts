import { hostOf } from '../../invocations/file-names.ts';
import * as t from '../../invocations/text.ts';
import { convert } from '../../module/convert.ts';
import type { Location } from '../../module/files.ts';
import { ANY } from '../../module/types.ts';
import type { Edit, Fix } from '../finding.ts';
import type { Arrival } from './arrival.ts';
import { formatValue, sourceAt } from './message.ts';
import { read, takesText } from './reading.ts';
import { patched, repair, type Patch } from './repair.ts';

/**
 * A fix in the script's own language. Several rewrites are tried by tracing the edited script again, and the first
 * whose value arrives as it was meant is offered.
 */
export function requote(arrival: Arrival): Fix[] {
  const { word, variable } = arrival;
  if (!word || !arrival.text || !arrival.retry) return [];
  const { site, text } = rejoined(arrival, word);
  const whole = t.flat(site.text);
  const source = t.flat(text);
  const type = variable?.type ?? ANY;
  const patches = repair(source, variable && !variable.hasType ? { kind: 'string' } : type);
  const offset = whole.endsWith(source) ? whole.length - source.length : whole.indexOf(source);
  const rewrite = (target: t.Site, parts: t.Part[]): Edit[] | undefined => {
    const written = target.write?.(parts);
    return written === undefined ? undefined : [{ ...target.location, text: written }];
  };
  const mended = (target: t.Site, from: number): Edit[] | undefined =>
    from < 0 ? undefined : rewrite(target, partsOf(arrival, applied(target, from, patches)));

  const candidates: [title: string, Edit[] | undefined][] = [];
  const [expansion, ...others] = new Set(text.flatMap((piece) => piece.via?.[0] ?? []));
  const serialiser = expansion && !others.length && offset >= 0 && serialised(arrival, expansion);
  if (serialiser) {
    const [title, replacement] = serialiser;
    const before = partsOf(arrival, t.slice(site.text, 0, offset));
    candidates.push([title, rewrite(site, [...before, { source: replacement, by: expansion.by }])]);
  }
  const title = 'Requote the value';
  const [asItIs, home] = [rewrite(site, partsOf(arrival, site.text)), text.find((piece) => piece.text)?.site];
  const atHome =
    home && home !== word.site && home.location.file === site.location.file
      ? mended(home, t.flat(home.text).indexOf(source))
      : undefined;
  candidates.push(
    [title, asItIs],
    [title, mended(site, offset)],
    [title, atHome],
    [title, atHome && asItIs && [...atHome, ...asItIs]],
  );

  const meant = patched(source, patches);
  const plain: Arrival = {
    ...arrival,
    word: undefined,
    strays: undefined,
    isMalformed: false,
    text: t.literal(meant, site.location),
  };
  const isOpen = text.some(({ hole }) => hole?.holds === 'json');
  const found = candidates.find(([, edits]) => {
    const after = edits && !overlap(edits) ? arrival.retry!(edits) : undefined;
    if (!after?.text || read(after).fault) return false;
    if (isOpen || !variable) return true;
    // JSON for a string variable must come back as it was written, not as we would guess it.
    if (takesText(variable) && /^[[{]/.test(source)) return t.flat(after.text).length >= source.length;
    return outcome(after) !== undefined && outcome(after) === outcome(plain);
  });
  return found ? [{ title: found[0], edits: found[1]! }] : [];
}

const overlap = ([a, b]: Edit[]): boolean => !!a && !!b && a.start < b.end && b.start < a.end;

function outcome(arrival: Arrival): string | undefined {
  const { parsed } = read(arrival);
  const value = parsed && convert(parsed.value, arrival.variable!.type).value;
  return value && formatValue(value, Infinity);
}

/** The argument and its value as they were before they were split. */
function rejoined({ strays = [], text = [], isMalformed, name, route }: Arrival, word: t.Word): t.Word {
  const space = t.literal(' ', word.site.location);
  const sites = [...new Set([word, ...strays].map(({ site }) => site))];
  const location: Location = { ...word.site.location, end: sites.at(-1)!.location.end };
  let all = t.join(
    sites.map((site) => site.text),
    space,
  );
  if (isMalformed) all = t.replace(all, /(?<=^(?:--?var=)?[\w-]+)\s+=\s*/g, (_, matched) => t.respell(matched, '='));
  const from = t.flat(all).indexOf(`${name}=`);
  const isApart = isMalformed || strays.length > 0 || word.text.some((piece) => piece.cause === 'braces');
  return {
    site: { ...word.site, location, text: all },
    text: route === 'flag' && isApart && from >= 0 ? t.slice(all, from + name.length + 1) : text,
  };
}

function applied({ text, location }: t.Site, offset: number, patches: Patch[]): t.Text {
  let at = 0;
  const pieces = patches.flatMap(({ from, to, text: insert }) => {
    const kept = t.slice(text, at, offset + from);
    at = offset + to;
    return [...kept, ...t.literal(insert, location)];
  });
  return [...pieces, ...t.slice(text, at)];
}

/** Literal text as it is, and each expansion as the file spells it. */
function partsOf({ workspace }: Arrival, text: t.Text): t.Part[] {
  const parts: t.Part[] = [];
  const seen = new Set<t.Expansion>();
  for (const piece of text) {
    const expansion = piece.via?.[0];
    if (expansion && !seen.has(expansion))
      parts.push({ source: sourceAt(workspace, expansion.location), by: expansion.by });
    else if (!expansion && piece.text)
      parts.push(typeof parts.at(-1) === 'string' ? (parts.pop() as string) + piece.text : piece.text);
    if (expansion) seen.add(expansion);
  }
  return parts;
}

/** An expansion that writes its value as Terraform reads it, in place of one that prints it the host's way. */
function serialised(
  { workspace, text = [] }: Arrival,
  { location, by }: t.Expansion,
): [title: string, source: string] | undefined {
  const source = sourceAt(workspace, location);
  const isBool = text.some((piece) => piece.cause === 'capital-bool');
  const inside = /^\$\{\{\s*(.*?)\s*\}\}$/s.exec(source)?.[1];
  if (inside && isBool) return ['Convert it to lower case', `\${{ lower(${inside}) }}`];
  if (inside) return ['Pass it as JSON', `\${{ toJSON(${inside.replace(/^join\(([^,]*).*\)$/s, '$1')}) }}`];
  if (by === 'host' && hostOf(location.file) === 'jenkins') {
    const list = source.replace(/^\$\{?|\}$/g, '').replace(/\.(?:join|inspect|toString)\([^()]*\)$/, '');
    return ['Pass it as JSON', `\${groovy.json.JsonOutput.toJson(${list})}`];
  }
  if (!text.some((piece) => piece.cause === 'powershell-collection') && !isBool && !/-join/.test(source))
    return undefined;
  return [
    'Pass it as JSON',
    `$(ConvertTo-Json -Compress -Depth 9 ${source.replace(/^\$\((\$\w+) -join .*\)$/, '$1').replace(/^\$\(/, '(')})`,
  ];
}
