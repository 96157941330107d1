import type { Scanner } from './scanner.ts';
import type { BinaryOperator, Expression, For, Loop, Name, ObjectExpression } from './syntax.ts';
import { heredoc, quoted } from './template.ts';

const NUMBER = /\d+(?:\.\d+)?(?:\.?[eE][+-]?\d+)?/y;
const OPERATOR = /\|\||&&|[=!<>]=|[-+*/%<>]/y;
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
// prettier-ignore
const PRECEDENCE: Record<BinaryOperator, number> = {
  '||': 1, '&&': 2, '==': 3, '!=': 3, '<': 4, '<=': 4, '>': 4, '>=': 4, '+': 5, '-': 5, '*': 6, '/': 6, '%': 6,
};

export function expression(s: Scanner): Expression {
  const { depth } = s;
  s.descend();
  let result = binary(s, 0);
  if (s.eat('?')) {
    const then = expression(s);
    s.expect(':');
    const otherwise = expression(s);
    result = { kind: 'conditional', start: result.start, end: otherwise.end, condition: result, then, otherwise };
  }
  s.depth = depth;
  return result;
}

/** What follows the word `for`, up to and including the collection. */
export function loop(s: Scanner): Loop {
  const name = (): Name => s.identifier() ?? s.fail('Expected a name for the loop variable.');
  const first = name();
  const second = s.eat(',') ? name() : undefined;
  if (!s.keyword('in')) s.fail('Expected "in".');
  return { keyName: second && first, valueName: second ?? first, collection: expression(s) };
}

function binary(s: Scanner, above: number): Expression {
  let left = term(s);
  for (;;) {
    const next = s.peek();
    if (next === '\n' || next === ',') return left;
    const start = s.at;
    const operator = s.match(OPERATOR) as BinaryOperator | undefined;
    if (!operator || PRECEDENCE[operator] <= above) {
      s.at = start;
      return left;
    }
    s.descend();
    const { depth } = s;
    const right = binary(s, PRECEDENCE[operator]);
    s.depth = depth;
    left = { kind: 'binary', start: left.start, end: right.end, operator, left, right };
  }
}

function term(s: Scanner): Expression {
  const operator = s.peek();
  if (operator !== '-' && operator !== '!') return traversals(s, primary(s, operator));
  const start = s.at++;
  s.descend();
  const operand = term(s);
  return { kind: 'unary', start, end: operand.end, operator, operand };
}

/** With `dotsOnly`, reads the rest of a legacy `.*` splat. */
function traversals(s: Scanner, target: Expression, dotsOnly = false): Expression {
  for (;;) {
    const next = s.peek();
    const legacy = next === '.' && !s.text.startsWith('...', s.at);
    if (!legacy && (next !== '[' || dotsOnly)) return target;
    const open = s.at++;
    s.descend();
    if (s.eat('*')) {
      if (dotsOnly) s.fail('A splat cannot be used inside a ".*" splat.');
      if (!legacy) s.expect(']');
      const each = traversals(s, { kind: 'item', start: open, end: s.at }, legacy);
      target = { kind: 'splat', start: target.start, end: each.end, target, each };
    } else if (legacy) target = afterDot(s, target, open + 1);
    else {
      const key = enclosed(s, ']', expression);
      target = { kind: 'index', start: target.start, end: s.at, target, key };
    }
  }
}

function afterDot(s: Scanner, target: Expression, afterDot: number): Expression {
  const { start } = target;
  const key = number(s);
  if (key) {
    if (s.text.slice(key.start, key.end).includes('.')) s.fail('Use brackets for two indexes in a row.', key);
    return { kind: 'index', start, end: key.end, target, key };
  }
  const nameSpan = s.identifier() ?? { name: '', start: afterDot, end: afterDot };
  if (!nameSpan.name) s.report('Expected an attribute name after the dot.', { start: afterDot - 1, end: afterDot });
  return { kind: 'attribute', start, end: nameSpan.end, target, name: nameSpan.name, nameSpan };
}

function number(s: Scanner): Expression | undefined {
  const start = s.at;
  const code = s.text.charCodeAt(start);
  if (!(code >= 48 && code <= 57)) return undefined;
  const value = Number(s.match(NUMBER));
  return { kind: 'literal', start, end: s.at, value };
}

function primary(s: Scanner, next: string): Expression {
  const start = s.at;
  if (next === '"') return quoted(s);
  if (next === '<') return heredoc(s);
  if (next !== '(' && next !== '[' && next !== '{') return number(s) ?? named(s);
  s.at++;
  if (next === '(') {
    const inner = enclosed(s, ')', expression);
    return { kind: 'parentheses', start, end: s.at, inner };
  }
  const result = next === '[' ? enclosed(s, ']', tuple) : enclosed(s, '}', object);
  result.start = start;
  result.end = s.at;
  return result;
}

function enclosed<T>(s: Scanner, close: string, inside: (s: Scanner) => T): T {
  const outer = s.skipsNewlines;
  s.skipsNewlines = true;
  const result = inside(s);
  s.expect(close);
  s.skipsNewlines = outer;
  return result;
}

function named(s: Scanner): Expression {
  const first = s.identifier() ?? s.fail('Expected an expression.');
  const { start, end } = first;
  let { name } = first;
  while (s.eat('::')) name += `::${(s.identifier() ?? s.fail('Expected a function name.')).name}`;
  if (s.eat('(')) {
    let expands = false;
    const args = enclosed(s, ')', () => {
      const items: Expression[] = [];
      while (s.peek() !== ')') {
        items.push(expression(s));
        if ((expands = s.eat('...')) || !s.eat(',')) break;
      }
      return items;
    });
    return { kind: 'call', start, end: s.at, name, args, expands };
  }
  if (name !== first.name) s.fail('Expected "(".');
  const value = KEYWORDS.get(name);
  return value === undefined ? { kind: 'variable', start, end, name } : { kind: 'literal', start, end, value };
}

function tuple(s: Scanner): Expression {
  if (s.keyword('for')) return forExpression(s, false);
  const items: Expression[] = [];
  while (s.peek() !== ']') {
    items.push(expression(s));
    if (!s.eat(',')) break;
  }
  return { kind: 'tuple', start: 0, end: 0, items };
}

function object(s: Scanner): Expression {
  if (s.keyword('for')) return forExpression(s, true);
  s.skipsNewlines = false;
  const items: ObjectExpression['items'] = [];
  while (s.peek(true) !== '}') {
    let key = expression(s);
    if (key.kind === 'variable' || (key.kind === 'literal' && typeof key.value !== 'number')) {
      key = { kind: 'literal', start: key.start, end: key.end, value: s.text.slice(key.start, key.end) };
    }
    if (!s.eat('=') && !s.eat(':')) s.fail('Expected "=" after the key.');
    items.push({ key, value: expression(s) });
    if (!s.eat('\n') && !s.eat(',')) break;
  }
  return { kind: 'object', start: 0, end: 0, items };
}

function forExpression(s: Scanner, makesObject: boolean): For {
  const header = loop(s);
  s.expect(':');
  const key = makesObject ? expression(s) : undefined;
  if (makesObject) s.expect('=>');
  const value = expression(s);
  const groups = makesObject && s.eat('...');
  const condition = s.keyword('if') ? expression(s) : undefined;
  return { kind: 'for', start: 0, end: 0, ...header, key, value, groups, condition };
}
