import type { Expression, ObjectExpression } from '../../hcl/syntax.ts';
import { constantString } from '../../hcl/tree.ts';
import { STRING, type Type } from '../../module/types.ts';

/** Visits each part of an expression that is written out, with the type that it will be converted to. */
export function walkTyped(node: Expression, type: Type, visit: (node: Expression, type: Type) => void): void {
  if (node.kind === 'parentheses') return walkTyped(node.inner, type, visit);
  if (node.kind === 'conditional') return [node.then, node.otherwise].forEach((arm) => walkTyped(arm, type, visit));
  if (node.kind === 'call' && /^(?:merge|concat|tolist|toset|tomap)$/.test(node.name))
    return node.args.forEach((argument) => walkTyped(argument, type, visit));
  visit(node, type);
  if (node.kind === 'for' && 'element' in type && !node.groups) return walkTyped(node.value, type.element, visit);
  if (node.kind !== 'tuple' && node.kind !== 'object') return;
  const members = node.kind === 'tuple' ? node.items : node.items.map(({ value }) => value);
  for (const [index, member] of members.entries()) {
    let inner: Type | undefined;
    // One string among the elements of a `list(any)` makes strings of the others.
    if ('element' in type) inner = type.element.kind === 'any' && hasString(node, members) ? STRING : type.element;
    else if (type.kind === 'tuple') inner = type.elements[index];
    else if (type.kind === 'object' && node.kind === 'object') inner = type.attributes.get(keyAt(node, index))?.type;
    if (inner) walkTyped(member, inner, visit);
  }
}

const keyAt = (node: ObjectExpression, index: number): string => constantString(node.items[index]!.key) ?? '';

const withStrings = new WeakMap<Expression, boolean>();

function hasString(node: Expression, members: Expression[]): boolean {
  if (!withStrings.has(node))
    withStrings.set(
      node,
      members.some((member) => constantString(member) !== undefined),
    );
  return withStrings.get(node)!;
}

/** The innermost expression that is written out along a path of keys and indexes. */
export function expressionAt(node: Expression, [step, ...rest]: (string | number)[]): Expression {
  let inner: Expression | undefined;
  if (node.kind === 'tuple' && typeof step === 'number') inner = node.items[step];
  else if (node.kind === 'object' && step !== undefined)
    inner = node.items.findLast(({ key }) => constantString(key) === step)?.value;
  return inner ? expressionAt(inner, rest) : node;
}

/** Whether a value of this type must have strings in it, and so quotes. */
export function hasStrings(type: Type): boolean {
  if ('element' in type) return hasStrings(type.element);
  if (type.kind === 'object') return [...type.attributes.values()].some((attribute) => hasStrings(attribute.type));
  return type.kind === 'tuple' ? type.elements.some(hasStrings) : type.kind === 'string';
}
