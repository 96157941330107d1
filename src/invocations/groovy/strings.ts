import type { Scanner } from '../scanner.ts';
import type { Style } from '../text.ts';
import type { Node, StringNode } from './syntax.ts';

const ESCAPES: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', s: ' ', '\n': '' };

/** Reads any of Groovy's strings, if one starts here. `block` reads the inside of a `${…}`. */
export function parseString(s: Scanner, block: () => Node): StringNode | undefined {
  const start = s.at;
  const quote = s.eat(/'''|"""|\$\/|['"/]/y)?.[0];
  if (!quote) return undefined;
  const close = quote === '$/' ? '/$' : quote;
  const isSlashy = quote.endsWith('/');
  const parts: StringNode['parts'] = [];
  while (!s.source.startsWith(close, s.at)) {
    const from = s.at;
    const add = (text: string): number => parts.push({ kind: 'characters', start: from, end: s.at, text });
    const expands = quote[0] !== "'";
    let match;
    if ((match = s.eat(quote === '/' ? /\\(\/)/y : isSlashy ? /\$([$/])/y : /\\(u[\da-f]{4}|[0-7]{1,3}|[^])/iy))) {
      const code = match[1]!;
      if (!isSlashy && !/^[btnfrs\n\\'"$\d]|^u./.test(code)) s.fail();
      const number = code[0] === 'u' ? parseInt(code.slice(1), 16) : parseInt(code, 8);
      add(Number.isNaN(number) ? (ESCAPES[code] ?? code) : String.fromCharCode(number));
    } else if (expands && s.eat(/\$\{/y)) {
      const value = block();
      parts.push({ kind: 'interpolation', start: from, end: s.at, value });
    } else if (expands && s.eat(/\$(?=[a-z_])/iy)) {
      let value: Node = { kind: 'name', start: s.at, name: s.need(/\w+/y)[0], end: s.at };
      while ((match = s.eat(/\.([a-z_]\w*)/iy))) {
        value = { kind: 'index', start: from + 1, end: s.at, target: value, key: nameAsString(match[1]!, s.at) };
      }
      parts.push({ kind: 'interpolation', start: from, end: s.at, value });
    } else {
      const text = s.need(/[^\\$'"/\n]+|[^]/y)[0];
      if ((text === '\n' && /^['"]$/.test(quote)) || (text === '$' && quote[0] === '"')) s.fail();
      const last = parts.at(-1);
      if (last?.kind !== 'characters' || last.end - last.start !== last.text.length) add(text);
      else Object.assign(last, { text: last.text + text, end: s.at });
    }
  }
  s.at += close.length;
  return { kind: 'string', start, end: s.at, quote, parts };
}

export function nameAsString(text: string, end: number): StringNode {
  const span = { start: end - text.length, end };
  return { kind: 'string', ...span, quote: '', parts: [{ kind: 'characters', ...span, text }] };
}

/** How to write text in a string with these quotes. */
export function styleOf(quote: string): Style {
  const escapeFor = (kind: string) => (text: string) => {
    const special =
      kind[0] === "'"
        ? kind.length > 1
          ? /\\|'$|'(?='')/g
          : /[\\']/g
        : kind.length > 1
          ? /[\\$]|"$|"(?="")/g
          : /[\\$"]/g;
    return text.replace(special, '\\$&').replaceAll('\n', '\\n');
  };
  return {
    escape: quote.endsWith('/') ? (text) => text : escapeFor(quote),
    write(parts) {
      const kind = parts.every((part) => typeof part === 'string') ? "'" : '"';
      return (
        kind + parts.map((part) => (typeof part === 'string' ? escapeFor(kind)(part) : part.source)).join('') + kind
      );
    },
  };
}
