import type { Scanner } from '../scanner.ts';
import { primary } from './expressions.ts';
import type { Node, StringNode } from './syntax.ts';

// PowerShell takes typographic quotes for plain ones.
export const QUOTE = /@?['"‘’“”]/y;
export const VARIABLE = /\$(?:\{([^}]*)\}|((?:\w+:(?=\w))?\w+|[?$^]))/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };

/** Reads an escape or an expansion, if one starts here. */
function special(s: Scanner, parts: StringNode['parts']): boolean {
  const { at: start } = s;
  const escaped = s.eat(/`([^])/y)?.[1];
  const variable = escaped ? undefined : s.eat(VARIABLE);
  if (escaped) parts.push({ kind: 'characters', start, end: s.at, text: ESCAPES[escaped] ?? escaped });
  else if (variable) parts.push({ kind: 'variable', start, end: s.at, name: variable[1] ?? variable[2]! });
  else if (s.sees(/\$\(/y)) parts.push(primary(s));
  return s.at > start;
}

function plain(s: Scanner, parts: StringNode['parts'], pattern: RegExp): void {
  const { at: start } = s;
  const text = s.need(pattern)[0];
  parts.push({ kind: 'characters', start, end: s.at, text });
}

/** A quoted string or a here-string. */
export function parseString(s: Scanner): StringNode {
  const { at: start } = s;
  const opening = s.need(QUOTE)[0];
  const quote = /['‘’]/.test(opening) ? "'" : '"';
  const marks = quote === '"' ? '["“”]' : "['‘’]";
  const isHere = opening.length > 1 && s.need(/[ \t]*(?=\n)/y);
  const close = new RegExp(isHere ? `\n${marks}@` : `${marks}(?!${marks})`, 'y');
  const doubled = new RegExp(`${marks}{2}`, 'y');
  const parts: StringNode['parts'] = [];
  if (isHere && !s.sees(close)) s.at++;
  while (!s.eat(close)) {
    if (!isHere && s.eat(doubled))
      parts.push({ kind: 'characters', start: s.at - 2, end: s.at, text: s.source[s.at - 1]! });
    else if (quote === "'" || !special(s, parts)) plain(s, parts, /[^`$'"‘’“”\n]+|[^]/y);
  }
  return { kind: 'string', start, end: s.at, quote, parts };
}

/** A bare word of a command, with any quoted stretches and expansions in it. */
export function parseBareWord(s: Scanner): StringNode {
  const { at: start } = s;
  const parts: StringNode['parts'] = [];
  // What looks like a parameter's name ends at a dot or a bracket, and nothing in it is expanded, unless a quote
  // comes first.
  const name = s.sees(/-[a-z_?][^\s{}();,|&.[:'"‘’“”]*(?:`(?=['"]))?/iy)?.[0];
  const next = s.source[start + (name?.length ?? 0)] ?? '';
  if (name && !/['"‘’“”:]/.test(next)) plain(s, parts, /[^\s{}();,|&.[`]+/y);
  else {
    while (!s.sees(/[\s{}();,|&]|`\n|$/y)) {
      if (s.sees(/['"‘’“”]/y)) {
        const string = parseString(s);
        const mark = (at: number): StringNode['parts'][number] => ({
          kind: 'characters',
          start: at,
          end: at + 1,
          text: '',
        });
        parts.push(mark(string.start), ...string.parts, mark(string.end - 1));
      } else if (!special(s, parts)) plain(s, parts, /[^\s{}();,|&`$'"‘’“”]+|[^]/y);
    }
  }
  if (s.at === start) s.fail();
  return { kind: 'string', start, end: s.at, quote: '', parts };
}

export function nameAsString(text: string, end: number): Node {
  const span = { start: end - text.length, end };
  return { kind: 'string', ...span, quote: '', parts: [{ kind: 'characters', ...span, text }] };
}
