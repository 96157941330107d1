import type { BinaryOperator, Expression } from '../../hcl/syntax.ts';
import { BOOL, NUMBER } from '../types.ts';
import { bool, boolOf, kindOf, number, numberOf, textOf, type Value } from '../value.ts';
import { elementsOf, expand } from './elements.ts';
import { evaluate } from './evaluate.ts';
import { maybe, raise, within, type Scope } from './scope.ts';
import { identityOf, isKnown, partsOf, resultOf } from './unknowns.ts';
import type { Constant } from './world.ts';

type Binary = Extract<Expression, { kind: 'binary' }>;

/** The keys that loops over sets have bound, each with where its set is written. */
export const setKeys = new WeakMap<Value, { file: string; set: Expression }>();

const ARITHMETIC: Partial<Record<BinaryOperator, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

/** Whether a condition holds, as far as it is known or the world supposes. */
export function truthOf(scope: Scope, value: Value): boolean | undefined {
  if (value.kind !== 'unknown') return boolOf(value);
  return value.id === undefined ? undefined : scope.evaluator.world?.test(value.id, '==', true);
}

const not = (truth: boolean | undefined): boolean | undefined => (truth === undefined ? undefined : !truth);

export const verdict = (scope: Scope, truth: boolean | undefined, operands: Value[]): Value =>
  truth === undefined ? resultOf(scope, BOOL, operands) : bool(truth);

export function unary(scope: Scope, node: Extract<Expression, { kind: 'unary' }>): Value {
  const operand = evaluate(node.operand, scope);
  if (node.operator === '!') return verdict(scope, not(truthOf(scope, operand)), [operand]);
  const value = numberOf(operand);
  return value === undefined ? resultOf(scope, NUMBER, [operand], '-') : number(-value);
}

export function binary(scope: Scope, node: Binary): Value {
  const { operator } = node;
  if (operator === '&&' || operator === '||') return logical(scope, node, operator === '||');
  if (scope.evaluator.world) noteEmptinessTest(scope, node);
  const operands = [evaluate(node.left, scope), evaluate(node.right, scope)] as [Value, Value];
  if (operator === '==') return verdict(scope, equal(scope, ...operands), operands);
  if (operator === '!=') return verdict(scope, not(equal(scope, ...operands)), operands);
  operands.forEach((operand, i) => {
    if (!setKeys.has(operand) || numberOf(operand) !== undefined) return;
    raise(scope, { kind: 'set-key', node: i ? node.right : node.left, loop: setKeys.get(operand)! });
  });
  const [a, b] = [numberOf(operands[0]), numberOf(operands[1])];
  const compute = ARITHMETIC[operator];
  if (!compute) return verdict(scope, ordered(scope, operator, operands, a, b), operands);
  const result = number(a === undefined || b === undefined ? NaN : compute(a, b));
  return result.kind === 'number' ? result : resultOf(scope, NUMBER, operands, operator);
}

/** The right side counts only if the left does not settle the matter, as from Terraform 1.12 and OpenTofu 1.10. */
function logical(scope: Scope, node: Binary, settling: boolean): Value {
  const left = evaluate(node.left, scope);
  const first = truthOf(scope, left);
  if (first === settling) return bool(settling);
  const right = evaluate(node.right, first === undefined ? maybe(scope) : scope);
  const second = truthOf(scope, right);
  return verdict(scope, second === settling || first !== undefined ? second : undefined, [left, right]);
}

/** Code that compares `length(x)` with zero plainly expects `x` to be empty at times. */
function noteEmptinessTest(scope: Scope, { left, operator, right }: Binary): void {
  const [call, limit] = left.kind === 'call' ? [left, right] : [right, left];
  if (call.kind !== 'call' || call.name !== 'length' || !call.args[0] || limit.kind !== 'literal') return;
  if (limit.value !== 0 && !(limit.value === 1 && (operator === '>=' || operator === '<'))) return;
  const value = evaluate(call.args[0], within(scope, { guard: { failed: false } }));
  if (value.kind === 'unknown' && value.id) scope.evaluator.world?.testedForEmpty.add(value.id);
}

function ordered(
  scope: Scope,
  operator: BinaryOperator,
  operands: Value[],
  a?: number,
  b?: number,
): boolean | undefined {
  // a <= b is "not a > b".
  const negated = operator.length === 2;
  const greater = (operator[0] === '>') !== negated;
  let truth: boolean | undefined;
  if (a !== undefined && b !== undefined) truth = greater ? a > b : a < b;
  else if (a !== undefined || b !== undefined) {
    const other = operands[a === undefined ? 0 : 1]!;
    const id = other.kind === 'unknown' && !setKeys.has(other) ? other.id : undefined;
    truth = id ? scope.evaluator.world?.test(id, greater === (a === undefined) ? '>' : '<', a ?? b!) : undefined;
  }
  return negated ? not(truth) : truth;
}

function constantOf(value: Value): Constant | undefined {
  if (value.kind === 'number' || value.kind === 'bool') return value.value;
  return value.kind === 'null' ? null : textOf(value);
}

const isPrimitive = (kind: string): boolean => kind === 'string' || kind === 'number' || kind === 'bool';

export function equal(scope: Scope, a: Value, b: Value): boolean | undefined {
  const [first, second] = [constantOf(a), constantOf(b)];
  if (first !== undefined && second !== undefined) return first === second;
  const constant = first === undefined ? second : first;
  const other = first === undefined ? a : b;
  if (constant === null && other.kind !== 'unknown') return false;
  if (
    constant !== undefined &&
    isPrimitive(kindOf(other)) &&
    constant !== null &&
    kindOf(first === undefined ? b : a) !== kindOf(other)
  )
    return false;
  if (constant === '' && other.kind === 'string' && other.pieces.some((piece) => piece.text)) return false;
  const { world } = scope.evaluator;
  // Whether two collections are equal also depends on their exact types, which are not tracked.
  if (!world) return undefined;
  if (constant !== undefined) {
    const id = identityOf(other);
    return id === undefined ? undefined : world.test(id, '==', constant);
  }
  const empty = [a, b].findIndex((value) => value.kind !== 'string' && isKnown(value) && !partsOf(value).length);
  if (empty >= 0) {
    const collection = expand(scope, empty ? a : b);
    return collection && !elementsOf(collection).length;
  }
  const [left, right] = [identityOf(a), identityOf(b)];
  if (left === undefined || right === undefined) return undefined;
  if (left === right || (isKnown(a) && isKnown(b))) return left === right;
  // Supposed elements of one collection differ. Of other supposed values, nothing can be said.
  if (left.includes('#') && right.includes('#')) {
    return left.replace(/#\d+/g, '#') === right.replace(/#\d+/g, '#') ? false : undefined;
  }
  return world.test([left, right].sort().join(' is '), '==', true);
}
