import { attempt, Scanner } from '../scanner.ts';
import { bracketed, commaList, eatAfter, expression, lines, postfix, primary, spaces } from './expressions.ts';
import type { Block, Node, Parameter } from './syntax.ts';
import { parseBareWord } from './words.ts';

const KEYWORD =
  /(?:if|foreach|for|while|do|try|switch|function|filter|return|exit|throw|break|continue|class|enum|begin|process|end|trap)(?![\w.-])/iy;
const COMMAND_END = /[\n;|)}]|&&|$/y;

/** A script, or nothing when it does not parse. */
export function parsePowerShell(source: string): Block | undefined {
  return attempt(() => blockBody(new Scanner(source), 0, /$/y));
}

export function parseBlock(s: Scanner): Block {
  const { at: start } = lines(s);
  s.need(/\{/y);
  return blockBody(s, start, /\}/y);
}

function blockBody(s: Scanner, start: number, close: RegExp): Block {
  const { at } = s;
  attributes(s);
  const declared = s.eat(/param\s*\(/iy) ? parameters(s) : ((s.at = at), []);
  return { kind: 'block', start, parameters: declared, body: statements(s, close), end: s.at };
}

function attributes(s: Scanner): string {
  let text = '';
  while (lines(s).sees(/\[/y)) text += bracketed(s);
  return text;
}

function parameters(s: Scanner): Parameter[] {
  const result: Parameter[] = [];
  while (!lines(s).eat(/\)/y)) {
    const type = attributes(s).toLowerCase();
    const name = s.need(/\$\{?(\w+)\}?/y)[1]!;
    result.push({ name, type, fallback: eatAfter(s, lines, /=/y) ? expression(s, false) : undefined });
    eatAfter(s, lines, /,/y);
  }
  return result;
}

export function statements(s: Scanner, close: RegExp): Node[] {
  const result: Node[] = [];
  while (!lines(s).eat(close)) if (!s.eat(/;|&&|\|\||:\w+/y)) result.push(statement(s));
  return result;
}

export function statement(s: Scanner): Node {
  const { at: start } = s;
  return s.nested(() => {
    const keyword = s.eat(KEYWORD)?.[0].toLowerCase();
    return keyword ? compound(s, keyword, start) : pipeline(s);
  });
}

function compound(s: Scanner, keyword: string, start: number): Node {
  switch (keyword) {
    case 'if': {
      const [condition, then] = [primary(lines(s)), parseBlock(s)];
      const next = eatAfter(s, lines, /else(?:if)?\b/iy);
      const otherwise = next?.length === 4 ? parseBlock(s) : next ? s.nested(() => compound(s, 'if', s.at)) : undefined;
      return { kind: 'if', start, end: s.at, condition, then, otherwise };
    }
    case 'foreach':
    case 'for':
    case 'while': {
      const name = lines(s).need(keyword === 'foreach' ? /\(\s*\$(\w+)\s+in\b/iy : /\(/y)[1];
      return { kind: 'loop', start, name, header: statements(s, /\)/y), block: parseBlock(s), end: s.at };
    }
    case 'do': {
      const block = parseBlock(s);
      lines(s).need(/while|until/iy);
      return { kind: 'loop', start, header: [primary(lines(s))], block, end: s.at };
    }
    case 'try': {
      const body = [...parseBlock(s).body];
      while (eatAfter(s, lines, /catch\b[^{]*/iy)) parseBlock(s);
      if (eatAfter(s, lines, /finally\b/iy)) body.push(...parseBlock(s).body);
      return { kind: 'group', start, end: s.at, opening: '{', body };
    }
    case 'switch': {
      s.eat(/(?:\s*-\w+)*/y);
      primary(lines(s));
      lines(s).need(/\{/y);
      const arms: Block[] = [];
      while (!lines(s).eat(/\}/y)) if (!s.eat(/;/y) && argument(s)) arms.push(parseBlock(s));
      return { kind: 'switch', start, end: s.at, arms };
    }
    case 'function':
    case 'filter': {
      const name = spaces(s).need(/[\w:.-]+/y)[0];
      const declared = eatAfter(s, lines, /\(/y) ? parameters(s) : [];
      const block = parseBlock(s);
      return {
        kind: 'function',
        start,
        end: s.at,
        name,
        block: { ...block, parameters: [...declared, ...block.parameters] },
      };
    }
    case 'class':
    case 'enum':
    case 'trap':
      s.need(/[^{]*/y);
      for (let depth = 0; (depth += s.need(/[^{}]*([{}])/y)[1] === '{' ? 1 : -1););
      return { kind: 'group', start, end: s.at, opening: '{', body: [] };
    case 'begin':
    case 'process':
    case 'end':
      return { kind: 'group', start, opening: '{', body: parseBlock(s).body, end: s.at };
  }
  return { kind: 'jump', start, keyword, value: spaces(s).sees(COMMAND_END) ? undefined : pipeline(s), end: s.at };
}

function pipeline(s: Scanner): Node {
  const { at: start } = s;
  const first = s.sees(/[$@(['"‘’“”{!,+-]|\d[\d.]*(?![\w.])|\d+[kmg]b/iy) ? expression(s) : command(s);
  const operator = first.kind !== 'command' && eatAfter(s, spaces, /(?:[-+*/]|\?\?)?=/y);
  if (operator) return { kind: 'assignment', start, target: first, operator, value: statement(lines(s)), end: s.at };
  const stages = [first];
  while (redirection(spaces(s)));
  while (eatAfter(s, lines, /\|(?!\|)/y)) stages.push(command(lines(s)));
  return stages.length > 1 ? { kind: 'pipeline', start, end: s.at, stages } : first;
}

function redirection(s: Scanner): boolean {
  return !!(s.eat(/[\d*]>&\d/y) ?? (s.eat(/[\d*]?>>?/y) && argument(spaces(s))));
}

function command(s: Scanner): Node {
  const { at: start } = s;
  s.eat(/&\s*|\.\s+/y);
  const words: Node[] = [];
  while (!spaces(s).sees(COMMAND_END)) {
    // What follows `--%` is passed on in a way that differs between systems.
    if (s.eat(/--%.*/y)) words.length = 1;
    else if (!redirection(s) && !s.eat(/&/y)) words.push(commaList(s, argument));
  }
  return words.length ? { kind: 'command', start, end: s.at, words } : s.fail();
}

function argument(s: Scanner): Node {
  const { at } = s;
  if (!s.sees(/[({'"‘’“”]|\$[\w({]|@[\w({'"]/y)) return parseBareWord(s);
  const node = postfix(s);
  if (node.kind !== 'variable' || s.sees(/[\s{}();,|&]|$/y)) return node;
  s.at = at;
  return parseBareWord(s);
}
