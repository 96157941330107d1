import { nest, unindent, type Token } from './directives.ts';
import { expression, loop } from './expression.ts';
import { ParseFailure, type Scanner } from './scanner.ts';
import type { Template } from './syntax.ts';

const QUOTED_TEXT = /[^"\\$%\r\n]+|[$%]/y;
const LINE_TEXT = /[^$%\n]*\n|[^$%\n]+|[$%]/y;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };
const HEREDOC = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy;
/** The rest of a `${…}` that is not HCL, with at most one more level of braces. */
const FOREIGN_REST = /(?:[^{}\n]|\{[^{}\n]*\}){0,400}\}/y;

/** `${#list}` or `${path##prefix}`. HCL reads a comment in it, and would go on into the lines below. */
const SHELL_EXPANSION = /\$\{(?:#[\w@*]|\w+(?:#|\/\/))[^}\n]{0,200}\}/y;

export function quoted(s: Scanner): Template {
  const start = s.at++;
  const parts = nest(
    s,
    tokens(s, true, () => s.text[s.at] === '"'),
  );
  return { kind: 'template', start, end: ++s.at, form: 'quoted', parts };
}

export function heredoc(s: Scanner): Template {
  const start = s.at;
  const opener = s.match(HEREDOC) ?? s.fail('Expected an expression.');
  const marker = opener.replace(/^<<-?/, '').trimEnd();
  const body = tokens(s, false, () => {
    if (s.at >= s.text.length) s.fail(`No line holds only ${marker}.`, { start, end: start + opener.trimEnd().length });
    return s.text[s.at - 1] === '\n' && s.text.slice(s.at, s.lineEnd()).trim() === marker;
  });
  if (opener[2] === '-') unindent(body);
  const end = s.text.indexOf(marker, s.at) + marker.length;
  s.at = s.lineEnd();
  if (s.at === s.text.length) s.report(`A line break must follow ${marker}.`, { start: end - marker.length, end });
  return { kind: 'template', start, end, form: 'heredoc', parts: nest(s, body) };
}

/** A template that runs to the end of the text. */
export function bareTemplate(s: Scanner): Template {
  const start = s.at;
  const parts = nest(
    s,
    tokens(s, false, () => s.at >= s.text.length),
  );
  return { kind: 'template', start, end: s.at, form: 'file', parts };
}

function tokens(s: Scanner, inQuotes: boolean, atEnd: () => boolean): Token[] {
  const result: Token[] = [];
  let stripsNext = false;
  while (!atEnd()) {
    const start = s.at;
    const first = s.text[start];
    const isMark = first === '$' || first === '%';
    if (isMark && s.text[start + 1] === '{') {
      if (s.text[start + 2] === '~') stripEnd(result, inQuotes);
      result.push(sequence(s));
      stripsNext = s.text[s.at - 2] === '~';
      continue;
    }
    let text: string;
    if (isMark && s.text.startsWith(`${first}{`, start + 1)) text = s.text.slice(start + 1, (s.at += 3));
    else if (inQuotes && first === '\\') text = escape(s);
    else text = s.match(inQuotes ? QUOTED_TEXT : LINE_TEXT) ?? s.fail('This string is not closed on its line.');
    const kept: string = stripsNext ? text.trimStart() : text;
    result.push({ kind: 'text', start: start + text.length - kept.length, end: s.at, text: kept });
    // HCL strips within one token, and outside quotes a token ends with its line.
    stripsNext &&= inQuotes && !kept;
  }
  return result;
}

function stripEnd(before: Token[], inQuotes: boolean): void {
  for (let i = before.length - 1; i >= 0; i--) {
    const token = before[i]!;
    if (token.kind !== 'text') return;
    const kept = token.text.trimEnd();
    token.end -= token.text.length - kept.length;
    token.text = kept;
    if (kept || !inQuotes) return;
  }
}

function escape(s: Scanner): string {
  const written = s.match(ESCAPE);
  if (written) return ESCAPED[written.slice(1)] ?? String.fromCodePoint(parseInt(written.slice(2), 16));
  s.report('This is not an escape sequence. Write "\\\\" for a backslash.', { start: s.at, end: s.at + 2 });
  s.at++;
  return '\\';
}

/** One `${…}` or `%{…}`. A broken one is skipped, so that the rest of the template can still be checked. */
function sequence(s: Scanner): Token {
  const start = s.at;
  return s.attempt(
    () => {
      if (s.match(SHELL_EXPANSION)) s.fail('A comment hides the closing brace.', { start, end: s.at });
      const outer = s.skipsNewlines;
      s.skipsNewlines = true;
      s.at += s.text[start + 2] === '~' ? 3 : 2;
      const token: Token =
        s.text[start] === '$' ? { kind: 'interpolation', start, end: 0, value: expression(s) } : directive(s, start);
      if (!s.eat('~}')) s.expect('}');
      s.skipsNewlines = outer;
      token.end = s.at;
      return token;
    },
    (error) => {
      if (error.tooDeep) throw new ParseFailure(error);
      s.rewind(start + 2);
      if (!s.match(FOREIGN_REST)) s.at = s.lineEnd();
      const span = { start, end: s.at };
      s.errors.push({ ...error, ...(error.start < span.end ? {} : span), sequence: span });
      return { kind: 'interpolation', ...span, value: { kind: 'invalid', ...span } };
    },
  );
}

function directive(s: Scanner, start: number): Token {
  const word = s.identifier();
  const kind = word?.name;
  if (kind === 'if') return { kind, start, end: 0, condition: expression(s) };
  if (kind === 'for') return { kind, start, end: 0, loop: loop(s) };
  if (kind === 'else' || kind === 'endif' || kind === 'endfor') return { kind, start, end: 0 };
  return s.fail('Expected "if", "else", "endif", "for" or "endfor".', word);
}
