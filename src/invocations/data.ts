import type { Location } from '../module/files.ts';
import { memoize } from '../module/memoize.ts';
import { equality, not, type Truth } from './facts.ts';
import * as t from './text.ts';

/** A value of Groovy, PowerShell or a pipeline's expressions. An unknown one is a string that is one hole. */
export type Data<Other = never> =
  | { kind: 'string'; text: t.Text }
  /** A number, bool or null, as JSON writes it. */
  | { kind: 'scalar'; text: t.Text }
  /** `isSample` when the items only stand for those of an unknown list. */
  | { kind: 'list'; items: Data<Other>[]; isSample?: boolean }
  | { kind: 'map'; entries: Map<string, Data<Other>> }
  | Other;

export type AnyData = Data<{ kind: 'closure' }>;

export const stringOf = (text: t.Text): Data => ({ kind: 'string', text });
export const scalar = (value: number | boolean | null, at: Location): Data => ({
  kind: 'scalar',
  text: t.literal(String(value), at),
});
export const unknown = (label: string, at: Location): Data => stringOf(t.hole(label, at));
export const isUnknown = (data: AnyData): boolean => data.kind === 'string' && t.flat(data.text) === t.HOLE;

/** How many pieces and elements a value has once it is written out. It may hold one collection many times over. */
export const partsIn: (data: AnyData) => number = memoize((data: AnyData) => {
  if (data.kind === 'closure') return 1;
  if ('text' in data) return 1 + data.text.length;
  return (data.kind === 'list' ? data.items : [...data.entries.values()]).reduce((sum, item) => sum + partsIn(item), 1);
});

export function truthOf(data: AnyData): Truth {
  if (data.kind === 'string') return not(equality(data.text, []));
  if (data.kind === 'scalar') return !/^(?:false|null|0)$/.test(t.flat(data.text));
  return data.kind === 'list' ? data.items.length > 0 : data.kind !== 'map' || data.entries.size > 0;
}

/** Splits a string. What a person types into an unknown one is taken to be two plain words. */
export function splitText(text: t.Text, separator: RegExp | undefined, keepsEmpty = false): Data {
  const open = text.find((piece) => piece.hole);
  if (open || !separator) {
    const item = stringOf(t.hole('…', open ?? text[0] ?? { file: '', start: 0, end: 0 }, 'word'));
    return { kind: 'list', items: [item, item], isSample: true };
  }
  return {
    kind: 'list',
    items: t
      .split(text, separator)
      .filter((part) => keepsEmpty || t.flat(part))
      .map(stringOf),
  };
}

/** The items that stand for those that an unknown test keeps. Nothing, if it may be there to drop the odd ones. */
export function filtered<D extends AnyData>(items: D[]): D[] | undefined {
  const kept = items.filter((item) => item.kind !== 'string' || t.flat(item.text));
  const shapes = kept.map(
    (item) =>
      item.kind +
      ('text' in item ? /^(?:[\d.]+$|null$|["'#]?)/.exec(t.flat(item.text))![0].replace(/[\d.]+/, '0') : ''),
  );
  return new Set(shapes).size > 1 ? undefined : kept;
}

/** JSON text. With `indent`, it has a line for each element. */
export function toJson(data: AnyData, at: Location, indent?: string): t.Text {
  const mark = (text: string): t.Text => t.literal(text, at);
  const group = (open: string, members: t.Text[], close: string): t.Text => {
    const line = indent === undefined || !members.length ? '' : `\n${indent}`;
    return [
      ...mark(open + (line && `${line}  `)),
      ...t.join(members, mark(`,${line && `${line}  `}`)),
      ...mark(line + close),
    ];
  };
  const inner = (item: AnyData): t.Text => toJson(item, at, indent?.concat('  '));
  if (data.kind === 'list') return group('[', data.items.map(inner), ']');
  if (data.kind === 'map') {
    const colon = indent === undefined ? ':' : ': ';
    return group(
      '{',
      [...data.entries].map(([key, item]) => [...mark(JSON.stringify(key) + colon), ...inner(item)]),
      '}',
    );
  }
  if (data.kind === 'scalar') return data.text;
  if (data.kind === 'closure' || (isUnknown(data) && !data.text.some((piece) => piece.hole?.holds === 'word'))) {
    return t.hole('…', at, 'json');
  }
  return [...mark('"'), ...t.mapCharacters(data.text, (text) => JSON.stringify(text).slice(1, -1)), ...mark('"')];
}

export function fromJson(text: t.Text, at: Location): Data | undefined {
  const read = (json: unknown): Data => {
    if (typeof json === 'string') return stringOf(t.literal(json, at));
    if (Array.isArray(json)) return { kind: 'list', items: json.map(read) };
    if (json === null || typeof json !== 'object') return scalar(json as number, at);
    return { kind: 'map', entries: new Map(Object.entries(json).map(([key, item]) => [key, read(item)])) };
  };
  try {
    return read(JSON.parse(t.known(text) ?? ''));
  } catch {
    return undefined;
  }
}

/** A pattern of Java or .NET that means the same in JavaScript and cannot take long. */
export function simplePattern(source: string | undefined): RegExp | undefined {
  const isSimple = source && /^(?:(?:\\[^\w\s]|\\[sdwnrt]|\[[^[\]]+\]|[^\\[(){}*+?])[*+?]?){1,8}$/.test(source);
  try {
    return isSimple && source.split(/[*+]/).length < 4 ? new RegExp(source, 'g') : undefined;
  } catch {
    return undefined;
  }
}
