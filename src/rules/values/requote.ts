import { parseJson } from '../../hcl/parse.ts';
import { hostOf } from '../../invocations/file-names.ts';
import * as t from '../../invocations/text.ts';
import { convert } from '../../module/convert.ts';
import { ANY, STRING } from '../../module/types.ts';
import type { Edit, Fix } from '../finding.ts';
import { sourceText } from '../source-text.ts';
import type { Arrival } from './arrival.ts';
import { formatValue } from './message.ts';
import { hasCause, read, takesText } from './reading.ts';
import { patched, repair, type Patch } from './repair.ts';

/**
 * A fix in the script's own language. Several rewrites are tried by tracing the edited script again, and the first
 * whose value arrives as it was meant is offered.
 */
export function requote(arrival: Arrival): Fix[] {
  const { word, variable } = arrival;
  if (!word || !arrival.text || !arrival.retry) return [];
  const { site, text } = rejoined(arrival, word);
  const source = t.flat(text);
  const patches = repair(source, variable && !variable.hasType ? STRING : (variable?.type ?? ANY));
  const meant = t.literal(patched(source, patches), site.location);
  const expected = outcome({
    ...arrival,
    word: undefined,
    strays: [],
    isMalformed: false,
    isOverridden: false,
    text: meant,
  });
  // What these stand for cannot be read back from the text.
  const isOpen = word.text.some(
    ({ hole, cause }) => hole?.holds === 'json' || /^(?:powershell|actions)-/.test(cause ?? ''),
  );
  const arrives = ({ edits }: Fix): boolean => {
    const after = arrival.retry!(edits);
    if (!after?.text) return arrival.name === '-var-file';
    if (read(after).fault) return false;
    if (variable && takesText(variable) && /^[[{]/.test(source)) return !parseJson(t.flat(after.text)).errors.length;
    return !variable || (outcome(after) !== undefined && (isOpen || outcome(after) === expected));
  };
  const fix = rewrites(arrival, site, text, patches).find(arrives);
  return fix ? [fix] : [];
}

/** The rewrites to try, those that keep most of the script's meaning first. */
function rewrites(arrival: Arrival, site: t.Site, text: t.Text, patches: Patch[]): Fix[] {
  const source = t.flat(text);
  const offset = t.flat(site.text).lastIndexOf(source);
  const rewrite = (target: t.Site, parts: t.Part[]): Edit | undefined => {
    const written = target.write?.(parts);
    return written === undefined ? undefined : { ...target.location, text: written };
  };
  const mended = (target: t.Site, from: number): Edit | undefined =>
    from < 0 ? undefined : rewrite(target, partsOf(arrival, applied(target, from, patches)));
  const fix = (title: string, ...edits: (Edit | undefined)[]): Fix[] =>
    edits.every((edit) => edit !== undefined) && !overlap(edits) ? [{ title, edits }] : [];
  const title = 'Requote the value';
  if (hasCause(arrival, 'powershell-split')) {
    const written = sourceText(arrival.workspace, site.location);
    const inside = written.replace(/^"(.*)"$/s, '$1').replaceAll('\\"', '"');
    return written.includes('$') ? [] : fix(title, rewrite(site, [inside]));
  }

  const [expansion, ...others] = new Set(text.flatMap((piece) => piece.via?.[0] ?? []));
  const only = others.length ? undefined : expansion;
  const [serialiserTitle, serialiser] = (only && offset >= 0 && serialised(arrival, only)) || [];
  const before = partsOf(
    arrival,
    t.slice(site.text, 0, offset).filter((piece) => piece.text),
  );
  const asItIs = rewrite(site, partsOf(arrival, site.text));
  const home = text.find((piece) => piece.text)?.site;
  let atHome: Edit | undefined;
  if (home && home !== arrival.word!.site && home.location.file === site.location.file) {
    const isWholeValue = only && text.every((piece) => !piece.text || (piece.via?.[0] && !piece.hole));
    atHome = mended(home, t.flat(home.text).indexOf(source));
    if (isWholeValue && !home.text.some((piece) => piece.via?.length))
      atHome ??= rewrite(home, [patched(source, patches)]);
  }
  return [
    ...(serialiser ? fix(serialiserTitle!, rewrite(site, [...before, { source: serialiser, by: only!.by }])) : []),
    ...fix(title, asItIs),
    ...fix(title, mended(site, offset)),
    ...fix(title, atHome),
    ...fix(title, atHome, asItIs),
  ];
}

const overlap = ([a, b]: Edit[]): boolean => !!a && !!b && a.start < b.end && b.start < a.end;

function outcome(arrival: Arrival): string | undefined {
  const { parsed } = read(arrival);
  const value = parsed && arrival.variable && convert(parsed.value, arrival.variable.type).value;
  return value && formatValue(value, Infinity);
}

/** The argument and its value as they were before they were split. */
function rejoined({ strays = [], text = [], isMalformed, name, route, location }: Arrival, word: t.Word): t.Word {
  if (route !== 'flag' || !(isMalformed || strays.length || word.text.some(({ cause }) => cause === 'braces'))) {
    return { site: word.site, text };
  }
  let all: t.Text = [];
  for (const site of new Set([word, ...strays].map((part) => part.site))) {
    const { file, start, end } = site.location;
    // A part that is written elsewhere came out of the same expansion as the text before it.
    const isHere = file === location.file && start >= location.start && end <= location.end;
    const { via } = all.at(-1) ?? {};
    const added = [...t.literal(all.length ? ' ' : '', location), ...site.text];
    all = [...all, ...(isHere ? added : added.map((piece) => ({ ...piece, via })))];
  }
  if (isMalformed) all = t.replace(all, /(?<=^(?:--?var=)?[\w-]+)\s+=\s*/g, (_, matched) => t.respell(matched, '='));
  const from = t.flat(all).indexOf(`${name}=`);
  return { site: { ...word.site, location, text: all }, text: from < 0 ? text : t.slice(all, from + name.length + 1) };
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
      parts.push({ source: sourceText(workspace, expansion.location), by: expansion.by });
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
  const source = sourceText(workspace, location);
  const isBool = text.some((piece) => piece.cause === 'capital-bool');
  const inside = /^\$\{\{\s*(.*?)\s*\}\}$/s.exec(source)?.[1];
  if (inside && isBool) return ['Convert it to lower case', `\${{ lower(${inside}) }}`];
  if (inside) return ['Pass it as JSON', `\${{ toJSON(${inside.replace(/^join\(([^,]*).*\)$/s, '$1')}) }}`];
  if (by === 'host' && hostOf(location.file) === 'jenkins') {
    const list = source.replace(/^\$\{?|\}$/g, '').replace(/\.(?:join|inspect|toString)\([^()]*\)$/, '');
    return ['Pass it as JSON', `\${groovy.json.JsonOutput.toJson(${list})}`];
  }
  if (isBool) return ['Convert it to lower case', `$(${source}.ToString().ToLower())`];
  if (!text.some((piece) => piece.cause === 'powershell-collection') && !/-join/.test(source)) return undefined;
  return [
    'Pass it as JSON',
    `$(ConvertTo-Json -Compress -Depth 9 ${source.replace(/^\$\((\$\w+) -join .*\)$/, '$1').replace(/^\$\(/, '(')})`,
  ];
}
