import type { Scanner } from '../scanner.ts';
import { parseBlock, statement, statements } from './parse.ts';
import type { Node } from './syntax.ts';
import { nameAsString, parseString, QUOTE, VARIABLE } from './words.ts';

const SPACE = /(?:[ \t\r\u00a0]+|`\n|<#[^]*?#>|#.*)*/y;
const LINES = /(?:\s+|`\n|<#[^]*?#>|#.*)*/y;
const OPERATORS = [
  /-(?:and|or|xor)\b|\?\?(?!=)/iy,
  /-(?!and|or|xor|f\b)[a-z]+\b/iy,
  /[-+](?![-+=a-z])/iy,
  /[*/%](?![=>])/y,
  /-f\b|\.\./iy,
];

export const spaces = (s: Scanner): Scanner => (s.eat(SPACE), s);
export const lines = (s: Scanner): Scanner => (s.eat(LINES), s);

/** Eats a token after `skip`, or leaves the position alone. */
export function eatAfter(s: Scanner, skip: typeof spaces, pattern: RegExp): string | undefined {
  const { at } = s;
  const match = skip(s).eat(pattern);
  if (!match) s.at = at;
  return match?.[0];
}

/** Among a method's arguments or a function's parameters, a comma makes no list. */
export function expression(s: Scanner, makesLists = true): Node {
  const binary = (level: number): Node => {
    if (level === OPERATORS.length) return makesLists ? commaList(s, unary) : unary(s);
    let left = binary(level + 1);
    for (let operator; (operator = eatAfter(s, spaces, OPERATORS[level]!));) {
      lines(s);
      const operands = [left, binary(level + 1)];
      left = { kind: 'operation', start: left.start, end: s.at, operator: operator.toLowerCase(), operands };
    }
    return left;
  };
  const condition = lines(s).nested(() => binary(0));
  if (!eatAfter(s, spaces, /\?(?=\s)/y)) return condition;
  const then = expression(s);
  lines(s).need(/:/y);
  return { kind: 'if', start: condition.start, condition, then, otherwise: expression(s), end: s.at };
}

export function commaList(s: Scanner, item: (s: Scanner) => Node): Node {
  const items = [item(s)];
  while (eatAfter(s, spaces, /,/y)) items.push(item(lines(s)));
  return items.length > 1 ? { kind: 'list', start: items[0]!.start, end: s.at, items } : items[0]!;
}

function unary(s: Scanner): Node {
  const { at: start } = s;
  const operator = s.eat(/-(?:b?not|join|split)\b|[!,]|--|\+\+|-(?![\d.])/iy)?.[0].toLowerCase();
  const operand = (): Node[] => [s.nested(() => unary(lines(s)))];
  if (operator) return { kind: 'operation', start, operator, operands: operand(), end: s.at };
  const node = postfix(s);
  const isCast = node.kind === 'type' && eatAfter(s, spaces, /(?=[$@(['"\d{])/y) !== undefined;
  return isCast ? { kind: 'operation', start, operator: `[${node.name}]`, operands: operand(), end: s.at } : node;
}

export function postfix(s: Scanner): Node {
  for (let target = primary(s); ;) {
    const { start } = target;
    if (s.eat(/(?:\??\.|::)(?=[\w$'"(])/y)) {
      const name = s.eat(/\w+/y)?.[0];
      const key = name ? nameAsString(name, s.at) : primary(s);
      const args: Node[] | undefined = s.sees(/\{/y) ? [primary(s)] : s.sees(/\(/y) ? [] : undefined;
      if (args?.length === 0)
        while (lines(s).need(/[(,)]/y)[0] !== ')') if (!lines(s).sees(/\)/y)) args.push(expression(s, false));
      target = { kind: 'member', start, end: s.at, target, key, args };
    } else if (target.kind !== 'type' && s.eat(/\[/y)) {
      const key = expression(s);
      lines(s).need(/\]/y);
      target = { kind: 'member', start, end: s.at, target, key };
    } else
      return s.eat(/\+\+|--/y) ? { kind: 'operation', start, end: s.at, operator: '++', operands: [target] } : target;
  }
}

/** A type or an attribute, brackets included. */
export function bracketed(s: Scanner): string {
  const { at: start } = s;
  s.need(/\[/y);
  while (!s.eat(/\]/y)) {
    if (s.sees(/\[/y)) s.nested(() => bracketed(s));
    else if (s.sees(/['"{]/y)) primary(s);
    else s.need(/[^[\]'"{]+/y);
  }
  return s.source.slice(start, s.at);
}

export function primary(s: Scanner): Node {
  const { at: start } = s;
  if (s.sees(QUOTE)) return parseString(s);
  if (s.sees(/\{/y)) return parseBlock(s);
  if (s.sees(/\[/y)) return { kind: 'type', start, name: bracketed(s).slice(1, -1).toLowerCase(), end: s.at };
  const opening = s.eat(/[$@]?\(/y)?.[0];
  if (opening) return { kind: 'group', start, opening, body: statements(s, /\)/y), end: s.at };
  if (s.eat(/@\{/y)) {
    const entries: { key: Node; value: Node }[] = [];
    while (!lines(s).eat(/\}/y)) {
      if (s.eat(/;/y)) continue;
      const name = s.eat(/[\w.-]+/y)?.[0];
      const key = name ? nameAsString(name, s.at) : postfix(s);
      spaces(s).need(/=/y);
      entries.push({ key, value: statement(lines(s)) });
    }
    return { kind: 'table', start, end: s.at, entries };
  }
  const variable = s.eat(VARIABLE) ?? s.eat(/@(\w+)/y);
  if (variable) return { kind: 'variable', start, end: s.at, name: variable[1] ?? variable[2]! };
  return { kind: 'number', start, text: s.need(/-?\d\w*(?:\.\d\w*)?|-?\.\d+/y)[0], end: s.at };
}
