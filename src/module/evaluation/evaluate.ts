import type { Expression, ObjectExpression } from '../../hcl/syntax.ts';
import { convert } from '../convert.ts';
import { call } from '../functions/call.ts';
import { ANY } from '../types.ts';
import { bool, kindOf, NULL, number, string, UNKNOWN, type Value } from '../value.ts';
import { access, attribute, splat, SPLAT_ITEM, memberOf } from './access.ts';
import { mappingOf } from './elements.ts';
import { forExpression } from './loops.ts';
import { binary, truthOf, unary } from './operators.ts';
import { boundValue, locate, maybe, raise, within, type Scope } from './scope.ts';
import { areUnlike } from './shapes.ts';
import { template } from './strings.ts';
import { oneOf, resultOf } from './unknowns.ts';

/** Deep enough for the most nested file that parses, and for long chains of locals. */
const MAX_DEPTH = 600;
let depth = 0;

/** What an expression can be. Whatever fails, or cannot be known, is unknown. */
export function evaluate(node: Expression, scope: Scope): Value {
  if (depth >= MAX_DEPTH || !scope.evaluator.spend(1)) return UNKNOWN;
  depth++;
  try {
    return step(node, scope);
  } finally {
    depth--;
  }
}

function step(node: Expression, scope: Scope): Value {
  switch (node.kind) {
    case 'literal': {
      const { value } = node;
      if (typeof value === 'string') return string(value, locate(scope, node));
      return value === null ? NULL : typeof value === 'number' ? number(value) : bool(value);
    }
    case 'template':
      return template(scope, node);
    case 'variable': {
      const passed = scope.template?.render?.variables;
      return boundValue(scope, node.name) ?? (passed && memberOf(scope, passed, string(node.name), node)) ?? UNKNOWN;
    }
    case 'attribute':
      return attribute(scope, node);
    case 'index':
      return access(scope, node, evaluate(node.target, scope), evaluate(node.key, scope));
    case 'splat':
      return splat(scope, node);
    case 'item':
      return boundValue(scope, SPLAT_ITEM) ?? UNKNOWN;
    case 'call':
      return call(scope, node);
    case 'tuple':
      return { kind: 'tuple', items: node.items.map((item) => evaluate(item, scope)) };
    case 'object':
      return object(scope, node);
    case 'for':
      return forExpression(scope, node);
    case 'conditional':
      return conditional(scope, node);
    case 'binary':
      return binary(scope, node);
    case 'unary':
      return unary(scope, node);
    case 'parentheses':
      return evaluate(node.inner, scope);
    case 'invalid':
      return UNKNOWN;
  }
}

function conditional(scope: Scope, node: Extract<Expression, { kind: 'conditional' }>): Value {
  const condition = evaluate(node.condition, scope);
  const truth = truthOf(scope, condition);
  if (truth === undefined) {
    const [then, otherwise] = [evaluate(node.then, maybe(scope)), evaluate(node.otherwise, maybe(scope))];
    if (areUnlike(then, otherwise)) raise(scope, { kind: 'unlike-results', node, then, otherwise });
    return oneOf(scope, [then, otherwise], [condition]);
  }
  const [taken, other] = truth ? [node.then, node.otherwise] : [node.otherwise, node.then];
  const value = evaluate(taken, scope);
  const isSet = kindOf(value) === 'set';
  if ((value.kind !== 'tuple' && !isSet) || other.kind === 'tuple' || other.kind === 'for') return value;
  if (scope.evaluator.world && !isSet) return value;
  // The branches share one type: `[]` beside a set is a set, and a set beside a list is a list.
  const otherKind = kindOf(evaluate(other, within(scope, { guard: { failed: false } })));
  if (value.kind !== 'tuple') {
    if (otherKind === 'any') return resultOf(scope, ANY, [value]);
    return otherKind === 'list' ? (convert(value, { kind: 'list', element: ANY }).value ?? UNKNOWN) : value;
  }
  if (otherKind === 'set') return convert(value, { kind: 'set', element: ANY }).value ?? UNKNOWN;
  return otherKind === 'any' ? { ...value, mayBeSet: true } : value;
}

function object(scope: Scope, node: ObjectExpression): Value {
  const elements = node.items.map(({ key, value }) => ({ key: evaluate(key, scope), value: evaluate(value, scope) }));
  const mapping = mappingOf('object', elements);
  if (mapping) return mapping;
  const parts = elements.flatMap(({ key, value }) => [key, value]);
  return resultOf(scope, { kind: 'map', element: ANY }, parts);
}
