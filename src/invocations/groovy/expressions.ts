import type { Scanner } from '../scanner.ts';
import { parseBlock } from './parse.ts';
import { nameAsString, parseString } from './strings.ts';
import type { Closure, Node, Parameter } from './syntax.ts';

const SPACE = /(?:[ \t\r\u00a0]+|\\\n|\/\*[^]*?\*\/|\/\/.*)*/y;
const LINES = /(?:\s+|\\\n|\/\*[^]*?\*\/|\/\/.*|#!.*)*/y;
export const NAME = /[\p{L}_$][\p{L}\p{M}\w$]*/uy;
export const TYPE = /[A-Za-z_][\w.]*(?:<[\w\s,.?<>[\]]*>)?(?:\[\])*/y;
const OPERATORS = [
  /\|\|/y,
  /&&/y,
  /[|^&](?![|&=])/y,
  /<=>|[=!]==?~?|=~/y,
  /[<>]=|<(?!<)|>(?!>)|!?(?:in|instanceof)\b|as\b/y,
  /<<(?!=)|>>>?|\.\.<?/y,
  /\+(?![+=])|-(?![-=>])/y,
  /(?:\*\*?|[/%])(?![=.])/y,
];

export const spaces = (s: Scanner): Scanner => (s.eat(SPACE), s);
export const lines = (s: Scanner): Scanner => (s.eat(LINES), s);

/** Eats a token, even if it is on a later line. */
export function eatLater(s: Scanner, pattern: RegExp): RegExpExecArray | null {
  const { at } = s;
  const match = lines(s).eat(pattern);
  if (!match) s.at = at;
  return match;
}

function eatOnLine(s: Scanner, pattern: RegExp): RegExpExecArray | null {
  const { at } = s;
  const match = spaces(s).eat(pattern);
  if (!match) s.at = at;
  return match;
}

export function expression(s: Scanner): Node {
  return lines(s).nested(() => {
    const { at: start } = s;
    const first = binary(s, 0);
    const assigns = eatOnLine(s, /(?:[-+*/?|&]|<<)?=(?![=~])/y)?.[0];
    if (assigns) return { kind: 'assignment', start, target: first, operator: assigns, value: command(s), end: s.at };
    const operator = eatLater(s, /\?:?/y)?.[0];
    if (!operator) return first;
    const operands = [first, expression(s)];
    if (operator === '?' && lines(s).need(/:/y)) operands.push(expression(s));
    return { kind: 'operation', start, end: s.at, operator, operands };
  });
}

/** An expression, or a call without parentheses: `sh label: 'x', script: 'y'`. */
export function command(s: Scanner): Node {
  const head = expression(s);
  const isCallable = head.kind === 'name' || (head.kind === 'index' && s.source[head.end - 1] !== ']');
  if (!isCallable || !eatOnLine(s, /(?=['"\w$![])/y)) return head;
  return called(head, argumentsOf(s), s.at);
}

function called(head: Node, args: Node[], end: number, spreads?: boolean): Node {
  const { start } = head;
  if (head.kind === 'name') return { kind: 'call', start, end, name: head.name, args };
  const key = head.kind === 'index' && head.key.kind === 'string' ? head.key.parts[0] : undefined;
  if (head.kind !== 'index' || key?.kind !== 'characters')
    return { kind: 'call', start, end, target: head, name: 'call', args };
  return { kind: 'call', start, end, target: head.target, name: key.text, args, spreads };
}

function binary(s: Scanner, level: number): Node {
  if (level === OPERATORS.length) return unary(s);
  let left = binary(s, level + 1);
  for (let match; (match = (level < 2 ? eatLater : eatOnLine)(s, OPERATORS[level]!));) {
    const operator = match[0];
    const type = /^as|instanceof$/.test(operator) && lines(s).need(TYPE)[0];
    const right = type ? nameAsString(type, s.at) : binary(lines(s), level + 1);
    left = { kind: 'operation', start: left.start, end: s.at, operator, operands: [left, right] };
  }
  return left;
}

function unary(s: Scanner): Node {
  const { at: start } = s;
  const operator = s.eat(/[!~]|--?|\+\+?|\((?:[A-Z][\w.<>[\]]*|int|long)\)(?= *[\w'"(])/y)?.[0];
  if (!operator) return postfix(s, primary(s));
  const operand = s.nested(() => unary(lines(s)));
  return operator[0] === '(' ? operand : { kind: 'operation', start, end: s.at, operator, operands: [operand] };
}

function postfix(s: Scanner, first: Node): Node {
  const { start } = first;
  let spreads = false;
  for (let node = first, match; ;) {
    const isCallable = node.kind === 'name' || node.kind === 'index';
    if ((match = eatLater(s, /[?*]?\.[&@]?(?![.\d])/y))) {
      spreads = match[0] === '*.';
      const key = (lines(s).sees(/['"]/y) && stringAt(s)) || nameAsString(s.need(NAME)[0], s.at);
      node = { kind: 'index', start, end: s.at, target: node, key };
    } else if (isCallable ? eatOnLine(s, /\(/y) : s.eat(/\(/y)) {
      const args = argumentsOf(s, /\)/y);
      node = called(node, args, s.at, spreads);
    } else if (s.eat(/\??\[/y)) {
      const [key = first] = argumentsOf(s, /\]/y);
      node = { kind: 'index', start, end: s.at, target: node, key };
    } else if ((isCallable || node.kind === 'call') && eatLater(s, /\{/y)) {
      const block = closure(s);
      node = node.kind === 'call' ? { ...node, end: s.at, args: [...node.args, block] } : called(node, [block], s.at);
    } else if ((match = s.eat(/\+\+|--/y)))
      node = { kind: 'operation', start, end: s.at, operator: match[0], operands: [node] };
    else return node;
  }
}

/** Arguments up to a closing bracket, or without one, to the last comma of the statement. */
function argumentsOf(s: Scanner, close?: RegExp): Node[] {
  const { at: start } = s;
  const positional: Node[] = [];
  const entries: { key: Node; value: Node }[] = [];
  while (!(close && eatLater(s, close))) {
    const name = lines(s).eat(/([\w$]+)(?=\s*:)/y)?.[0];
    const isSpread = !name && s.eat(/\*:?/y);
    const item = name ? nameAsString(name, s.at) : expression(s);
    if (isSpread) entries.push({ key: { ...item, kind: 'other' }, value: item });
    else if (eatLater(s, /:/y)) entries.push({ key: item, value: expression(s) });
    else positional.push(item);
    if (eatLater(s, /,/y)) continue;
    if (close) lines(s).need(close);
    break;
  }
  return entries.length ? [{ kind: 'map', start, end: s.at, entries }, ...positional] : positional;
}

export function parameters(s: Scanner, close: RegExp): Parameter[] {
  const result: Parameter[] = [];
  while (!eatLater(s, close)) {
    let name = '';
    for (let word; (word = eatLater(s, TYPE));) name = word[0];
    if (!name) s.fail();
    result.push({ name, fallback: eatLater(s, /=/y) ? expression(s) : undefined });
    eatLater(s, /,/y);
  }
  return result;
}

/** After the opening brace. */
export function closure(s: Scanner): Closure {
  const start = s.at - 1;
  const declared = s.sees(/[\w\s,.<>[\]]{0,200}?->/y) ? parameters(s, /->/y) : undefined;
  return { kind: 'closure', start, parameters: declared, body: parseBlock(s), end: s.at };
}

function stringAt(s: Scanner): Node | undefined {
  return parseString(s, () => {
    const { start, end, body } = closure(s);
    return body.length === 1 ? body[0]! : { kind: 'block', start, end, body };
  });
}

function primary(s: Scanner): Node {
  const { at: start } = s;
  const string = stringAt(s);
  if (string) return string;
  const text = s.eat(/(?:true|false|null)\b|\d\w*(?:\.\d\w*)?/y)?.[0];
  if (text) return { kind: 'scalar', start, end: s.at, text };
  if (s.eat(/\{/y)) return closure(s);
  if (s.eat(/\(/y)) {
    const items = [command(s)];
    while (eatLater(s, /,/y)) items.push(expression(s));
    lines(s).need(/\)/y);
    return items.length > 1
      ? { kind: 'list', start, end: s.at, items }
      : { ...items[0]!, ...(items[0]!.kind !== 'string' && { start, end: s.at }) };
  }
  if (s.eat(/\[\s*:\s*\]/y)) return { kind: 'map', start, end: s.at, entries: [] };
  if (s.eat(/\[/y)) {
    const items = argumentsOf(s, /\]/y);
    const isMap = items[0]?.kind === 'map' && items[0].start === start + 1 && items[0].end === s.at;
    return isMap ? { ...items[0]!, start } : { kind: 'list', start, end: s.at, items };
  }
  const name = s.eat(/new\s+/y) ? `new ${s.need(TYPE)[0].replace(/<.*|^[a-z.]+\./g, '')}` : s.need(NAME)[0];
  return { kind: 'name', start, end: s.at, name };
}
