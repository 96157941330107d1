import type { Node, Variable } from './syntax.ts';
import { forEachChild } from './tree.ts';

/** The uses of names that no loop inside the node binds. */
export function freeVariables(root: Node): Variable[] {
  const found: Variable[] = [];
  const visit = (node: Node, bound: (string | undefined)[]): void => {
    if (node.kind === 'variable' && !bound.includes(node.name)) found.push(node);
    if (node.kind !== 'for' && node.kind !== 'loop') return forEachChild(node, (child) => visit(child, bound));
    const inside = [...bound, node.keyName?.name, node.valueName.name];
    forEachChild(node, (child) => visit(child, child === node.collection ? bound : inside));
  };
  visit(root, []);
  return found;
}
