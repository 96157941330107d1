import type { Expression, ForDirective, IfDirective, TemplatePart } from '../../hcl/syntax.ts';
import { constantString } from '../../hcl/tree.ts';

/** Says why a template cannot be converted without the risk of changing its value. */
export class NotConvertible extends Error {}

/** What is between a JSON string's quotes. Text is decoded. */
export type StringPart =
  | { kind: 'text'; text: string }
  | { kind: 'hole'; value: Expression }
  | { kind: 'if'; directive: IfDirective; then: StringPart[]; otherwise: StringPart[] }
  | { kind: 'loop'; directive: ForDirective; body: StringPart[] };

export type Scalar =
  { kind: 'string'; parts: StringPart[] } | { kind: 'literal'; text: string } | { kind: 'hole'; value: Expression };

export type Token =
  | Scalar
  | { kind: '{' | '}' | '[' | ']' | ':' | ',' }
  | { kind: 'if'; directive: IfDirective; then: Token[]; otherwise: Token[] }
  | { kind: 'loop'; directive: ForDirective; body: Token[] };

const outside = /\s*(?:([{}[\]:,"])|(true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])|$)/y;
const inside = /(?:[^"\\]|\\[^])*/y;

/** JSON's tokens, with the template's directives around them. Whatever only places a comma becomes a comma. */
export function tokenize(parts: TemplatePart[]): Token[] {
  const tokens: Token[] = [];
  let open: StringPart[] | undefined;
  for (const part of joinText(parts)) {
    if (part.kind !== 'text') {
      if (open) open.push(stringPart(part));
      else tokens.push(tokenOf(part));
      continue;
    }
    for (let at = 0; at < part.text.length;) {
      const pattern = open ? inside : outside;
      pattern.lastIndex = at;
      const [matched, mark, literal] = pattern.exec(part.text) ?? notJson(part.text.slice(at));
      at += matched.length;
      if (open) {
        if (matched) open.push(decoded(matched));
        if (part.text[at] === '\\') notJson('\\');
        if (part.text[at++] === '"') open = undefined;
      } else if (literal) tokens.push({ kind: 'literal', text: literal });
      else if (mark === '"') tokens.push({ kind: 'string', parts: (open = []) });
      else if (mark) tokens.push({ kind: mark as ',' });
    }
  }
  if (open) throw new NotConvertible('A JSON string is not closed, or runs across a directive.');
  return tokens;
}

function tokenOf(part: Exclude<TemplatePart, { kind: 'text' }>): Token {
  if (part.kind === 'interpolation') {
    return isSeparator(part.value) ? { kind: ',' } : { kind: 'hole', value: part.value };
  }
  const isComma = ({ kind }: Token): boolean => kind === ',';
  if (part.kind === 'loop') return { kind: 'loop', directive: part, body: tokenize(part.body) };
  const [then, otherwise] = [tokenize(part.then), tokenize(part.otherwise)];
  return [...then, ...otherwise].every(isComma) ? { kind: ',' } : { kind: 'if', directive: part, then, otherwise };
}

function isSeparator(node: Expression): boolean {
  if (node.kind === 'parentheses') return isSeparator(node.inner);
  if (node.kind === 'conditional') return isSeparator(node.then) && isSeparator(node.otherwise);
  return /^\s*,?\s*$/.test(constantString(node) ?? 'no');
}

function stringPart(part: TemplatePart): StringPart {
  const all = (parts: TemplatePart[]): StringPart[] => joinText(parts).map(stringPart);
  if (part.kind === 'text') return decoded(part.text);
  if (part.kind === 'interpolation') return { kind: 'hole', value: part.value };
  if (part.kind === 'loop') return { kind: 'loop', directive: part, body: all(part.body) };
  return { kind: 'if', directive: part, then: all(part.then), otherwise: all(part.otherwise) };
}

function decoded(text: string): StringPart {
  try {
    return { kind: 'text', text: JSON.parse(`"${text}"`) as string };
  } catch {
    return notJson(text);
  }
}

function notJson(text: string): never {
  throw new NotConvertible(`This is not JSON: ${text.trim().split('\n')[0]!.slice(0, 40)}`);
}

/** The parser cuts text at lines and escapes, which may be in the middle of a JSON token. */
function joinText(parts: TemplatePart[]): TemplatePart[] {
  const joined: TemplatePart[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (part.kind === 'text' && last?.kind === 'text') last.text += part.text;
    else joined.push({ ...part });
  }
  return joined;
}
