import { attempt, Scanner } from '../scanner.ts';
import { closure, command, eatLater, expression, lines, NAME, parameters, spaces, TYPE } from './expressions.ts';
import type { Node } from './syntax.ts';

const MODIFIERS = /(?:(?:def|var|final|static|private|public|protected)\s+)+/y;
/** A type, when a name and then what may follow a declared name come after it. */
const DECLARED_TYPE = new RegExp(
  `(?=(?:[a-z]+\\.)*[A-Z]|(?:void|int|long|boolean|double|float|char)\\b)${TYPE.source}[ \\t]+(?=\\w+[ \\t]*(?:=(?!=)|[(;\\n]))`,
  'y',
);

/** A script's statements, or nothing when it does not parse. */
export function parseGroovy(source: string): Node[] | undefined {
  return attempt(() => statements(new Scanner(source), /$/y));
}

/** The statements after an opening brace, and the closing one. */
export const parseBlock = (s: Scanner): Node[] => statements(s, /\}/y);

function statements(s: Scanner, close: RegExp): Node[] {
  const result: Node[] = [];
  while (!lines(s).eat(close)) if (!s.eat(/[;,]/y)) result.push(s.nested(() => statement(s)));
  return result;
}

const body = (s: Scanner): Node[] => (eatLater(s, /\{/y) ? parseBlock(s) : [s.nested(() => statement(lines(s)))]);

function parenthesised(s: Scanner): Node {
  lines(s).need(/\(/y);
  const inside = expression(s);
  lines(s).need(/\)/y);
  return inside;
}

function statement(s: Scanner): Node {
  const { at: start } = s;
  if (s.eat(/(?:import|package)\s[^\n;]*|\w+:(?!:)/y)) return { kind: 'other', start, end: s.at };
  if (s.eat(/@[\w.]+/y)) {
    if (s.sees(/\(/y)) expression(s);
    return { kind: 'other', start, end: s.at };
  }
  const keyword = s.eat(/(?:if|for|while|try|switch|return|throw|assert|break|continue)\b/y)?.[0];
  switch (keyword) {
    case undefined:
      return declaration(s) ?? command(s);
    case 'if': {
      const [condition, then] = [parenthesised(s), body(s)];
      const otherwise = eatLater(s, /;?\s*else\b/y) ? body(s) : [];
      return { kind: 'if', start, end: s.at, condition, then, otherwise };
    }
    case 'for': {
      lines(s).need(/\(/y);
      const name = s.eat(/\s*(?:[\w.<>[\]]+\s+)*?(\w+)(?:\s+in\b|\s*:)/y)?.[1];
      const header = name ? [expression(s)] : statements(s, /(?=\))/y);
      lines(s).need(/\)/y);
      return {
        kind: 'loop',
        start,
        name,
        collection: name ? header[0] : undefined,
        body: [...(name ? [] : header), ...body(s)],
        end: s.at,
      };
    }
    case 'while':
      return { kind: 'loop', start, body: [parenthesised(s), ...body(s)], end: s.at };
    case 'try': {
      const tried = body(s);
      while (eatLater(s, /catch\s*\([^)]*\)/y)) {
        const handler = body(s);
        tried.push({ kind: 'operation', start, end: s.at, operator: 'catch', operands: handler });
      }
      return { kind: 'block', start, body: [...tried, ...(eatLater(s, /finally\b/y) ? body(s) : [])], end: s.at };
    }
    case 'switch': {
      const subject = parenthesised(s);
      lines(s).need(/\{/y);
      const cases: { values: Node[]; body: Node[] }[] = [];
      while (!eatLater(s, /\}/y)) {
        const values: Node[] = [];
        do {
          if (lines(s).need(/case\b|default\b/y)[0] === 'case') values.push(expression(s));
          lines(s).need(/:|->/y);
        } while (lines(s).sees(/case\b/y));
        cases.push({ values, body: statements(s, /(?=case\b|default\b|\})/y) });
      }
      return { kind: 'switch', start, end: s.at, subject, cases };
    }
    default: {
      const value = spaces(s).sees(/[\n;}]|$/y) ? undefined : command(s);
      if (keyword === 'assert' && eatLater(s, /:/y)) expression(s);
      return keyword === 'assert'
        ? { kind: 'other', start, end: s.at }
        : { kind: 'jump', start, end: s.at, keyword, value };
    }
  }
}

function declaration(s: Scanner): Node | undefined {
  const { at: start } = s;
  const hasModifier = s.eat(MODIFIERS);
  if (s.eat(/(?:abstract\s+)?(?:class|enum|interface|trait)\s[^{]*\{/y)) {
    parseBlock(s);
    return { kind: 'other', start, end: s.at };
  }
  if (!s.eat(DECLARED_TYPE) && !hasModifier) return undefined;
  if (s.sees(/\(/y)) return command(s);
  const { at: from } = s;
  const name = s.need(NAME)[0];
  const target: Node = { kind: 'name', start: from, end: s.at, name };
  if (spaces(s).eat(/\(/y)) {
    const declared = parameters(s, /\)/y);
    lines(s).need(/(?:throws[^{]*)?\{/y);
    return { kind: 'function', start, name, closure: { ...closure(s), parameters: declared }, end: s.at };
  }
  const value = s.eat(/=/y) ? command(s) : undefined;
  return { kind: 'assignment', start, end: s.at, target, value, operator: '=', declares: true };
}
