import type { Expression } from '../hcl/syntax.ts';
import { constantString } from '../hcl/tree.ts';
import { bareKey } from './address.ts';
import { definitionOf } from './definitions.ts';
import type { Scope } from './scopes.ts';

const maxDepth = 30;
/** Stands for the element of a `for_each` at this key, which in a set is the key itself. */
type Step = string | { each: string };

/** The string that an index or a key comes to, where the configuration and the instance's own key decide it. */
export const keyOf = (key: Expression, scope: Scope): string | undefined => valueAt(key, [], scope, 0);

function valueAt(node: Expression, steps: Step[], scope: Scope, depth: number): string | undefined {
  if (depth > maxDepth) return undefined;
  const next = (inner: Expression | undefined, path: Step[], around = scope): string | undefined =>
    inner && valueAt(inner, path, around, depth + 1);
  const [step, ...rest] = steps;
  const first = typeof step === 'object' ? step.each : step;
  const ofSet = typeof step === 'object' && rest.length === 0 ? first : undefined;
  switch (node.kind) {
    case 'literal':
      return String(node.value);
    case 'parentheses':
      return next(node.inner, steps);
    case 'attribute':
      return next(node.target, [node.name, ...steps]);
    case 'index': {
      const key = next(node.key, []);
      return key === undefined ? undefined : next(node.target, [key, ...steps]);
    }
    case 'tuple':
      return next(node.items[Number(first)], rest);
    case 'object':
      return next(node.items.findLast(({ key }) => constantString(key) === first)?.value, rest);
    case 'call':
      return node.name === 'toset' ? ofSet : undefined;
    case 'template': {
      const parts = node.parts.map((part) => (part.kind === 'interpolation' ? next(part.value, []) : undefined));
      return constantString(node) ?? (parts.length === 1 && steps.length === 0 ? parts[0] : undefined);
    }
    case 'variable': {
      const loop = scope.loops?.get(node.name);
      if (loop) return steps.length === 0 ? loop.key : undefined;
      const own = bareKey(scope.owner?.key);
      if (node.name === 'count' || (node.name === 'each' && first === 'key')) return own;
      const [element] = rest;
      const isSet = node.name === 'var' && scope.instance.module.variables.get(first ?? '')?.type.kind === 'set';
      if (isSet) return typeof element === 'object' && rest.length === 1 ? element.each : undefined;
      const definition = definitionOf(node.name, first ?? '', scope);
      if (node.name !== 'each') return next(definition?.value, rest, definition?.scope);
      return own === undefined ? undefined : next(definition?.value, [{ each: own }, ...rest], definition?.scope);
    }
    default:
      return undefined;
  }
}
