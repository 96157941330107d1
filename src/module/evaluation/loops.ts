import type { For, ForDirective } from '../../hcl/syntax.ts';
import { ANY } from '../types.ts';
import { kindOf, list, textOf, type Value } from '../value.ts';
import {
  anyElement,
  bindElement,
  elementsOf,
  entryName,
  expand,
  mappingOf,
  presumedKind,
  type Element,
} from './elements.ts';
import { evaluate } from './evaluate.ts';
import { setKeys, truthOf } from './operators.ts';
import { maybe, raise, type Scope } from './scope.ts';
import { meets } from './shapes.ts';
import { oneOf, resultOf } from './unknowns.ts';

export interface Rounds {
  collection: Value;
  scopes: Scope[];
  /** There is one scope for each element. Otherwise a single scope stands for all of them. */
  exact: boolean;
}

export function roundsOf(scope: Scope, node: For | ForDirective): Rounds {
  const collection = evaluate(node.collection, scope);
  const kind = kindOf(collection);
  meets(scope, collection, { node, given: node.collection, shape: 'collection' });
  const known = expand(scope, collection, kind === 'any' && scope.evaluator.world ? presumedKind(node) : undefined);
  const enter = (outer: Scope, { key, value }: Element): Scope => {
    if (kind === 'set' && node.keyName && kindOf(key) !== 'any' && kindOf(key) !== 'number')
      setKeys.set((key = { ...key }), { file: scope.file, set: node.collection });
    return bindElement(outer, node, { key, value });
  };
  const scopes = known
    ? elementsOf(known).map((element) => enter(scope, element))
    : [enter(maybe(scope), anyElement(scope, collection))];
  return { collection, scopes, exact: !!known };
}

export function forExpression(scope: Scope, node: For): Value {
  const { collection, scopes, exact } = roundsOf(scope, node);
  const elements: Element[] = [];
  const doubts = exact ? [] : [collection];
  const keys = node.key && !node.groups ? new Set<string>() : undefined;
  for (let round of scopes) {
    if (node.condition) {
      const condition = evaluate(node.condition, round);
      const keeps = truthOf(round, condition);
      if (keeps === false) continue;
      if (keeps === undefined) {
        doubts.push(condition);
        round = maybe(round);
      }
    }
    const key = node.key && evaluate(node.key, round);
    if (key) meets(round, key, { node: node.key!, given: node.key!, shape: 'primitive' });
    const name = keys && textOf(key);
    if (name !== undefined && keys!.size === keys!.add(name).size)
      raise(round, { kind: 'duplicate-key', node: node.key!, key: key!, loop: node });
    const value = evaluate(node.value, round);
    elements.push({ key: key ?? value, value });
  }
  const values = elements.map(({ value }) => value);
  if (!doubts.length && !node.key) return { kind: 'tuple', items: values };
  const mapping = doubts.length ? undefined : mappingOf('object', node.groups ? grouped(elements) : elements);
  if (mapping) return mapping;
  const each = values.length === 1 ? values[0]! : oneOf(scope, values);
  const element = node.groups ? { ...resultOf(scope, { kind: 'list', element: ANY }, []), element: each } : each;
  const causes = [...doubts, ...elements.map(({ key }) => key)];
  return { ...resultOf(scope, { kind: node.key ? 'map' : 'list', element: ANY }, causes), element };
}

function grouped(elements: Element[]): Element[] {
  const groups = new Map<string | undefined, { key: Value; value: ReturnType<typeof list> }>();
  for (const { key, value } of elements) {
    const name = entryName(key);
    if (!groups.has(name)) groups.set(name, { key, value: list([]) });
    groups.get(name)!.value.items.push(value);
  }
  return [...groups.values()];
}
