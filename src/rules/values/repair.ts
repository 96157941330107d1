import { parseExpression } from '../../hcl/parse.ts';
import { convert } from '../../module/convert.ts';
import { constantValue } from '../../module/evaluation/constant.ts';
import type { Location } from '../../module/files.ts';
import { ANY, type Type } from '../../module/types.ts';
import type { Fix } from '../finding.ts';

/** A change to a value's text. */
export interface Patch {
  from: number;
  to: number;
  text: string;
}

const QUOTED =
  /(\\"|["'“”‘’])((?:\\[^"]|[^\\])*?|(?:\\.|[^\\])*?)(\1|[”’])(?=\s*(?:[,:=\]}\n]|$)|\s+(?:["']|[\w-]+\s*=))/y;

/** The changes that turn what a person plainly meant, such as `a,b` or `[a:b]`, into HCL of this type. */
export function repair(source: string, type: Type): Patch[] {
  const patches: Patch[] = [];
  const isPrimitive = /string|number|bool/.test(type.kind);
  let at = 0;
  const eat = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    at += match?.[0].length ?? 0;
    return match;
  };
  const put = (from: number, to: number, text: string): void => {
    if (source.slice(from, to) !== text) patches.push({ from, to, text });
  };

  const scalar = (expected: Type | 'key', bare: RegExp): string => {
    const from = at;
    const quoted = eat(QUOTED);
    if (quoted) {
      put(from, from + quoted[1]!.length, '"');
      put(at - quoted[3]!.length, at, '"');
      return quoted[2]!;
    }
    const word = eat(bare)?.[0] ?? '';
    const kind = expected === 'key' ? expected : expected.kind;
    if (kind === 'bool') put(from, at, word.toLowerCase());
    const standsAlone =
      kind === 'key' ? /^[a-z_][\w-]*$/i : kind === 'string' ? /^null$/ : /^(?:true|false|null|-?\d+(?:\.\d+)?)$/i;
    // A document in a string is JSON, whose keys need quotes too.
    if (word && (!standsAlone.test(word) || (kind === 'key' && isPrimitive)))
      patches.push({ from, to: from, text: '"' }, { from: at, to: at, text: '"' });
    return word;
  };

  const value = (expected: Type, bare: RegExp, depth: number): void => {
    eat(/\s*/y);
    const from = at;
    const open = depth < 20 ? eat(/[[{]/y)?.[0] : undefined;
    if (!open && (depth > 0 || !/list|set|tuple|map|object/.test(expected.kind))) return void scalar(expected, bare);
    const isMap = open === '{' || /map|object/.test(expected.kind);
    // Without brackets or commas, spaces part the elements.
    const item = open || source.includes(',') ? /[^,\]}\n]*[^,\]}\s]/y : /\S+/y;
    put(from, at, isMap ? '{' : '[');
    for (let index = 0, before = -1; at > before; index++) {
      before = at;
      eat(/\s*/y);
      let inner =
        'element' in expected ? expected.element : expected.kind === 'tuple' ? expected.elements[index] : undefined;
      if (isMap) {
        const key = scalar('key', /[^=:,\]}\s]+/y);
        if (expected.kind === 'object') inner = expected.attributes.get(key)?.type;
        if (eat(/\s*[=:]/y) && open !== '{') put(at - 1, at, '=');
      }
      value(inner ?? ANY, item, depth + 1);
      const gap = at;
      if (!eat(/\s*,/y) && eat(/\s+(?=[^\s\]}])/y) && !(isMap && source.slice(gap, at).includes('\n')))
        put(gap, gap, ',');
      if (/^\s*(?:[\]}]|$)/.test(source.slice(at, at + 200))) break;
    }
    const close = open ? eat(/\s*[\]}]/y) : undefined;
    put(close ? at - 1 : at, at, isMap ? '}' : ']');
  };

  const wrapped = (isPrimitive ? /^(\s*['"“‘])[^]*(['"”’]\s*)$/ : /^(\s*['"])[[{][^]*[\]}](['"]\s*)$/).exec(source);
  if (wrapped) put(0, (at = wrapped[1]!.length), '');
  if (type.kind === 'bool')
    put(at, source.length - (wrapped?.[2]!.length ?? 0), source.replace(/['"]/g, '').toLowerCase());
  else if (!isPrimitive || (!wrapped && /^[[{]/.test(source))) value(isPrimitive ? ANY : type, /[^]+/y, 0);
  if (wrapped) put(source.length - wrapped[2]!.length, source.length, '');
  return patches;
}

export function patched(source: string, patches: Patch[]): string {
  return patches.reduceRight(
    (text, { from, to, text: insert }) => text.slice(0, from) + insert + text.slice(to),
    source,
  );
}

/** Replaces a string in an HCL file by the value of this type that its text was meant as. */
export function asHcl(text: string, type: Type, location: Location): Fix[] {
  const meant = patched(text, repair(text, type));
  const { expression, errors } = parseExpression(meant);
  const value = constantValue(expression);
  const fits = !errors.length && !/[$%]\{/.test(text) && value.kind !== 'unknown' && !convert(value, type).mismatch;
  return fits ? [{ title: 'Write it as HCL', edits: [{ ...location, text: meant }] }] : [];
}
