import type { Expression, ForDirective } from '../../hcl/syntax.ts';
import { elementTypes, kindOf, typeOf, type Value } from '../value.ts';
import { raise, type Scope } from './scope.ts';

/** What a function, a loop or a key takes. A `list` has an order, and a `sequence` may also be a set. */
export type Shape = 'primitive' | 'map' | 'list' | 'sequence' | 'strings' | 'collection';

const PRIMITIVES = ['string', 'number', 'bool'];
const SEQUENCES = ['list', 'tuple', 'set'];
const KINDS: Record<Shape, string[]> = {
  primitive: PRIMITIVES,
  map: ['map', 'object'],
  list: ['list', 'tuple'],
  sequence: SEQUENCES,
  strings: SEQUENCES,
  collection: [...SEQUENCES, 'map', 'object'],
};

/** A place that takes only some kinds of value. */
export interface Demand {
  node: Expression | ForDirective;
  /** The expression that gives the value. */
  given: Expression;
  shape: Shape;
}

/** Whether two values are surely of kinds that no one type holds, such as a list and a map. */
export function areUnlike(a: Value, b: Value): boolean {
  const [first, second] = [a, b].map((value) =>
    [KINDS.primitive, KINDS.sequence, KINDS.map].find((kinds) => kinds.includes(kindOf(value))),
  );
  return !!first && !!second && first !== second;
}

/** Whether a value may have the shape. If it surely has not, Terraform raises an error. */
export function meets(scope: Scope, value: Value, demand: Demand): boolean {
  const kind = kindOf(value);
  if (kind === 'any' || (kind === 'null' && demand.shape !== 'collection')) return true;
  const fits =
    KINDS[demand.shape].includes(kind) &&
    (demand.shape !== 'strings' ||
      elementTypes(typeOf(value)).every((type) => type.kind === 'any' || PRIMITIVES.includes(type.kind)));
  if (!fits) raise(scope, { kind: 'wrong-shape', value, ...demand });
  else if (value.kind !== 'unknown') scope.evaluator.observer?.found?.(demand.node);
  return fits;
}
