import { isUnknown, scalar, stringOf, truthOf } from '../data.ts';
import { branch, combine, equality, not, OPAQUE, type Truth } from '../facts.ts';
import * as t from '../text.ts';
import { callMethod } from './methods.ts';
import { printed, someOf, type Groovy, type Value } from './state.ts';
import { callStep, setEnvironment } from './steps.ts';
import { styleOf } from './strings.ts';
import type { Node, StringNode } from './syntax.ts';

type Of<K extends Node['kind']> = Extract<Node, { kind: K }>;

export function runBlock(g: Groovy, body: Node[]): Value | undefined {
  g.result = undefined;
  for (const node of body) if (!g.ended) g.result = evaluate(g, node);
  return g.result;
}

export function callClosure(g: Groovy, callee: Value | undefined, args: Value[] | undefined): Value | undefined {
  if (callee?.kind !== 'closure') return undefined;
  const { scope } = g;
  const { node } = callee;
  g.called.add(node);
  g.scope = { cells: new Map(), outer: callee.scope };
  for (const [index, { name, fallback }] of (node.parameters ?? (args?.length ? [{ name: 'it' }] : [])).entries()) {
    const given = args?.[index] ?? (args && fallback && evaluate(g, fallback));
    g.set(name, given ?? stringOf(t.hole(`\${${name}}`, g.at(node))), true);
  }
  const { mayHaveReturned } = g;
  g.mayHaveReturned = false;
  const last = runBlock(g, node.body);
  const result = g.mayHaveReturned ? undefined : last;
  Object.assign(g, { scope, mayHaveReturned });
  if (g.ended !== 'throw') g.ended = undefined;
  return result;
}

export function evaluate(g: Groovy, node: Node): Value {
  return g.trace.boundedData(g.trace.step(() => valueOf(g, node)) ?? g.unknown(node));
}

function valueOf(g: Groovy, node: Node): Value | undefined {
  switch (node.kind) {
    case 'string':
      return stringOf(interpolate(g, node));
    case 'scalar':
      return /^0\d|^\d.*[^\d.]/.test(node.text) ? undefined : { kind: 'scalar', text: g.text(node) };
    case 'name':
      return g.get(node.name) ?? fromEnvironment(g, node.name);
    case 'list':
      return { kind: 'list', items: node.items.map((item) => evaluate(g, item)) };
    case 'map': {
      const entries = node.entries.map(({ key, value }) => [keyOf(g, key), evaluate(g, value)] as const);
      return entries.some(([key]) => key === undefined)
        ? undefined
        : { kind: 'map', entries: new Map(entries as [string, Value][]) };
    }
    case 'closure':
      return { kind: 'closure', node, scope: g.scope };
    case 'index':
      return member(g, node);
    case 'operation':
      return operate(g, node);
    case 'assignment': {
      const { target, value, operator, declares } = node;
      const combined: Node | undefined =
        value && operator !== '='
          ? { ...node, kind: 'operation', operator: operator.slice(0, -1), operands: [target, value] }
          : value;
      return assign(g, target, combined ? evaluate(g, combined) : g.unknown(target), declares);
    }
    case 'call':
      return node.target ? callMethod(g, node, node.target) : callStep(g, node);
    case 'block':
      return runBlock(g, node.body);
    case 'if':
      return either(g, truth(g, node.condition), node.then, node.otherwise);
    case 'switch':
      return select(g, printed(evaluate(g, node.subject), g.at(node)), node.cases);
    case 'loop':
      return loop(g, node);
    case 'jump': {
      const value = node.value && evaluate(g, node.value);
      g.ended = node.keyword;
      return value;
    }
  }
  return undefined;
}

function interpolate(g: Groovy, node: StringNode): t.Text {
  const pieces = node.parts.flatMap((part) => {
    if (part.kind === 'characters')
      return part.end - part.start === part.text.length ? g.text(part) : t.respell(g.text(part), part.text);
    return t.expanded(printed(evaluate(g, part.value), g.at(part.value)), g.at(part), 'host');
  });
  return t.word(g.trace.bounded(pieces), g.at(node), styleOf(node.quote)).text;
}

const keyOf = (g: Groovy, key: Node): string | undefined => t.known(printed(evaluate(g, key), g.at(key)));
const isName = (g: Groovy, node: Node, name: string): boolean =>
  node.kind === 'name' && node.name === name && !g.get(name);

function fromEnvironment(g: Groovy, name: string | undefined): Value | undefined {
  const word = name === undefined ? undefined : g.env.get(name);
  return word && stringOf(word.text);
}

function member(g: Groovy, node: Of<'index'>): Value | undefined {
  const key = keyOf(g, node.key);
  if (isName(g, node.target, 'env')) return fromEnvironment(g, key);
  if (isName(g, node.target, 'params')) return g.params.get(key ?? '');
  const target = evaluate(g, node.target);
  if (target.kind === 'map')
    return key === undefined ? g.trace.choose([undefined, ...target.entries.values()]) : target.entries.get(key);
  return target.kind === 'list' && !target.isSample && /^-?\d+$/.test(key ?? '')
    ? target.items.at(Number(key))
    : undefined;
}

/** Collections are never changed in place: the variable that holds one gets a changed copy. */
export function assign(g: Groovy, target: Node, value: Value, declares?: boolean): Value {
  if (target.kind === 'name') g.set(target.name, value, declares);
  else if (target.kind === 'list') {
    const items = value.kind === 'list' && !value.isSample ? value.items : [];
    for (const [index, item] of target.items.entries()) assign(g, item, items[index] ?? g.unknown(item), declares);
  } else if (target.kind === 'index') {
    const key = keyOf(g, target.key);
    if (isName(g, target.target, 'env')) setEnvironment(g, target.key, key, value);
    else {
      const holder = evaluate(g, target.target);
      const isKnown = holder.kind === 'map' && key !== undefined;
      assign(
        g,
        target.target,
        g.replace(
          holder,
          isKnown ? { kind: 'map', entries: new Map(holder.entries).set(key, value) } : g.unknown(target),
        ),
      );
    }
  }
  return value;
}

/** Assigns to the start of a chain such as `list << a << b` or `text.append(a).append(b)`. */
function assignChained(g: Groovy, target: Node, value: Value): Value {
  if (target.kind === 'call' && target.name === 'append' && target.target)
    return assignChained(g, target.target, value);
  if (target.kind === 'operation' && target.operator === '<<') return assignChained(g, target.operands[0]!, value);
  return assign(g, target, value);
}

/** Adds to a `StringBuilder`, which is held as a string. */
export function append(g: Groovy, target: Node, before: Value, added: t.Text): Value {
  const isOpen = before.kind !== 'string' || isUnknown(before);
  const after = isOpen ? g.unknown(target) : stringOf(g.trace.bounded([...before.text, ...added]));
  return assignChained(g, target, g.replace(before, after));
}

function truth(g: Groovy, node: Node): Truth {
  if (node.kind === 'operation') {
    const { operator, operands } = node;
    if (operator === '!') return not(truth(g, operands[0]!));
    if (operator === '&&' || operator === '||')
      return combine(
        operands.map((operand) => g.facts.answer(truth(g, operand))),
        operator === '||',
      );
    if (operator === '==' || operator === '!=') {
      const [left, right] = operands.map((operand) => printed(evaluate(g, operand), g.at(operand)));
      return operator === '==' ? equality(left!, right!) : not(equality(left!, right!));
    }
  }
  const value = evaluate(g, node);
  const isComputed = node.kind === 'operation' || (node.kind === 'call' && !!node.target);
  return isUnknown(value) && isComputed && !/\b(?:params|env)\./.test(t.flat(g.text(node))) ? OPAQUE : truthOf(value);
}

function either(g: Groovy, condition: Truth, then: Node[], otherwise: Node[]): Value | undefined {
  branch(g, condition, (state, holds) => void runBlock(state, holds ? then : otherwise));
  return g.result;
}

function select(g: Groovy, subject: t.Text, [first, ...rest]: Of<'switch'>['cases']): Value | undefined {
  if (!first) return undefined;
  const tests = first.values.map((value) =>
    value.kind === 'string' ? g.facts.answer(equality(subject, interpolate(g, value))) : OPAQUE,
  );
  // With no case left, this one is what the script expects.
  const holds = !tests.length || (!rest.length && t.known(subject) === undefined) || combine(tests, true);
  branch(g, holds, (state, matches) => {
    state.result = matches ? runBlock(state, first.body) : select(state, subject, rest);
    if (state.ended === 'break') state.ended = undefined;
  });
  return g.result;
}

function loop(g: Groovy, { name, collection, body, ...node }: Of<'loop'>): undefined {
  const list = collection && evaluate(g, collection);
  const once = (item: Value): void => {
    if (name) g.set(name, item, true);
    if (!g.ended) runBlock(g, body);
    if (g.ended === 'continue') g.ended = undefined;
  };
  if (list?.kind === 'list') list.items.forEach(once);
  else repeat(g, node, () => once(g.unknown(node)));
  if (g.ended === 'break') g.ended = undefined;
}

/** Runs what is repeated an unknown number of times. The variables that it changes are then unknown. */
export function repeat(g: Groovy, node: Pick<Node, 'start' | 'end'>, body: () => void): void {
  const before = new Map(g.values);
  body();
  for (const [cell, value] of before) if (g.values.get(cell) !== value) g.values.set(cell, g.unknown(node));
}

function operate(g: Groovy, node: Of<'operation'>): Value | undefined {
  const { operator, operands } = node;
  const [first, second] = operands as [Node, Node];
  if (operator === 'catch') return void runBlock(g.copy(), operands);
  if (operator === '?') return either(g, truth(g, first), [second], operands.slice(2));
  if (/^(?:!|&&|\|\||[=!]=)$/.test(operator)) {
    const answer = g.facts.answer(truth(g, node));
    return typeof answer === 'boolean' ? scalar(answer, g.at(node)) : undefined;
  }
  if (operator === '++' || operator === '--') return assign(g, first, g.unknown(first));
  const left = evaluate(g, first);
  if (operator === '?:') {
    branch(g, not(truthOf(left)), (state, isEmpty) => void (state.result = isEmpty ? evaluate(state, second) : left));
    return g.result;
  }
  if (!second) return operator === '-' && left.kind === 'scalar' ? { kind: 'scalar', text: g.text(node) } : undefined;
  const right = evaluate(g, second);
  if (operator === 'as')
    return /^(?:List|Set|ArrayList|String\[\])/.test(keyOf(g, second)!) && left.kind === 'list' ? left : undefined;
  if (operator === '<<')
    return left.kind === 'list'
      ? assignChained(g, first, g.replace(left, { ...left, items: [...left.items, right] }))
      : append(g, first, left, printed(right, g.at(second)));
  if (operator === '-' && left.kind === 'list') return someOf(left);
  if (operator !== '+') return undefined;
  if (left.kind === 'list') {
    return isUnknown(right)
      ? undefined
      : { ...left, items: [...left.items, ...(right.kind === 'list' ? right.items : [right])] };
  }
  if (left.kind === 'map')
    return right.kind === 'map' ? { kind: 'map', entries: new Map([...left.entries, ...right.entries]) } : undefined;
  if (left.kind !== 'string' || (isUnknown(left) && right.kind !== 'string')) return undefined;
  return stringOf(g.trace.bounded([...left.text, ...printed(right, g.at(second))]));
}
