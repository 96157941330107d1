import { expression } from './expression.ts';
import { Scanner } from './scanner.ts';
import type { Expression, ObjectExpression, Span, Template, TemplatePart, Text } from './syntax.ts';
import { bareTemplate } from './template.ts';
import { constantString, spanInText, walk } from './tree.ts';

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
// eslint-disable-next-line no-control-regex
const STRING_PIECE = /[^"\\\0-\x1f]+|\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

function eat(s: Scanner, token: string): boolean {
  s.match(SPACE);
  if (s.text[s.at] !== token) return false;
  s.at++;
  return true;
}

/** A whole JSON document, with every string taken literally. */
export function jsonDocument(s: Scanner): Expression {
  const result = value(s);
  s.match(SPACE);
  if (s.at < s.text.length) s.fail('Expected the end of the file.');
  return result;
}

function value(s: Scanner): Expression {
  s.match(SPACE);
  const start = s.at;
  if (eat(s, '[')) {
    const items = list(s, ']', () => value(s));
    return { kind: 'tuple', start, end: s.at, items };
  }
  if (eat(s, '{')) {
    const items = list(s, '}', (): ObjectExpression['items'][number] => {
      const key = string(s) ?? s.fail('Expected a key in double quotes.');
      if (!eat(s, ':')) s.fail('Expected ":".');
      return { key, value: value(s) };
    });
    return { kind: 'object', start, end: s.at, items };
  }
  const scalar = s.match(SCALAR);
  if (scalar) return { kind: 'literal', start, end: s.at, value: JSON.parse(scalar) as number | boolean | null };
  return string(s) ?? s.fail('Expected a JSON value.');
}

function list<T>(s: Scanner, close: string, item: () => T): T[] {
  const items: T[] = [];
  if (eat(s, close)) return items;
  s.descend();
  do items.push(item());
  while (eat(s, ','));
  if (!eat(s, close)) s.fail(`Expected "," or "${close}".`);
  s.depth--;
  return items;
}

function string(s: Scanner): Template | undefined {
  if (!eat(s, '"')) return undefined;
  const start = s.at - 1;
  const parts: Text[] = [];
  while (s.text[s.at] !== '"') {
    const from = s.at;
    const written = s.match(STRING_PIECE) ?? s.fail('This cannot stand in a JSON string.');
    const text = written[0] === '\\' ? (JSON.parse(`"${written}"`) as string) : written;
    parts.push({ kind: 'text', start: from, end: s.at, text });
  }
  return { kind: 'template', start, end: ++s.at, form: 'quoted', parts };
}

/** Reads the strings in a JSON value as templates, as Terraform does wherever it expects an expression. */
export function withTemplates(node: Expression): Expression {
  if (node.kind === 'tuple') return { ...node, items: node.items.map(withTemplates) };
  if (node.kind === 'object') {
    const items = node.items.map(({ key, value }) => ({ key: withTemplates(key), value: withTemplates(value) }));
    return { ...node, items };
  }
  if (node.kind !== 'template' || !/[$%]\{/.test(constantString(node)!)) return node;
  const inner = parseInside(node, bareTemplate);
  return inner.kind === 'template' ? { ...node, parts: inner.parts } : inner;
}

/** Reads a JSON string that holds a bare expression, such as a type or an address. */
export function asExpression(node: Expression): Expression {
  if (node.kind === 'tuple') return { ...node, items: node.items.map(asExpression) };
  return node.kind === 'template' ? parseInside(node, expression) : node;
}

/** Parses a JSON string's decoded text, then moves every span back to where it was written. */
function parseInside(string: Template, parse: (s: Scanner) => Expression): Expression {
  const offsets: number[] = [];
  for (const piece of string.parts as Text[]) {
    for (let i = 0; i < piece.text.length; i++) offsets.push(spanInText(piece, i, i).start);
  }
  offsets.push(string.end - 1);
  const s = new Scanner(constantString(string)!, 0);
  s.skipsNewlines = true;
  const root = s.attempt<Expression | undefined>(
    () => parse(s),
    () => undefined,
  );
  if (!root) return { kind: 'invalid', start: string.start, end: string.end };
  const atEscapes = (part: TemplatePart): TemplatePart[] => {
    if (part.kind !== 'text' || part.end - part.start !== part.text.length) return [part];
    const pieces: Text[] = [];
    for (let at = part.start, joins = false; at < part.end; at++) {
      const verbatim = offsets[at + 1]! - offsets[at]! === 1;
      if (!joins || !verbatim) pieces.push({ kind: 'text', start: at, end: at, text: '' });
      pieces.at(-1)!.text += part.text[at - part.start];
      pieces.at(-1)!.end++;
      joins = verbatim;
    }
    return pieces.length ? pieces : [part];
  };
  walk(root, (node) => {
    const spans: (Span | undefined)[] = [node];
    if (node.kind === 'template') node.parts = node.parts.flatMap(atEscapes);
    if (node.kind === 'loop') node.body = node.body.flatMap(atEscapes);
    if (node.kind === 'if') {
      node.then = node.then.flatMap(atEscapes);
      node.otherwise = node.otherwise.flatMap(atEscapes);
    }
    if ('nameSpan' in node) spans.push(node.nameSpan);
    if ('header' in node) spans.push(node.header);
    if ('valueName' in node) spans.push(node.keyName, node.valueName);
    for (const span of spans) if (span) [span.start, span.end] = [offsets[span.start]!, offsets[span.end]!];
  });
  return root;
}
