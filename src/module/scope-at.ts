import type { Attribute, Block, Body, Node } from '../hcl/syntax.ts';
import { contains, nodesAt } from '../hcl/tree.ts';
import { SPLAT_ITEM } from './evaluation/access.ts';
import { anyElement, bindElement } from './evaluation/elements.ts';
import { evaluate } from './evaluation/evaluate.ts';
import { bind, type Scope } from './evaluation/scope.ts';
import type { Evaluator } from './evaluator.ts';
import { anyInstance, dynamicScopes } from './instances.ts';
import { kindOf } from './value.ts';
import type { ConfigFile } from './workspace.ts';

export interface Place {
  /** Outermost first, as are `nodes`. */
  blocks: Block[];
  attribute?: Attribute;
  nodes: Node[];
  /** The scope of the innermost node. It holds for every instance and every round of a loop. */
  scope: Scope;
  /** The scope of the attribute's whole value. */
  outerScope: Scope;
}

/** What stands at an offset in one of a module's files. */
export function placeAt(evaluator: Evaluator, file: ConfigFile, offset: number): Place {
  const blocks: Block[] = [];
  let scope = evaluator.scope(file.path);
  let body: Body = file;
  for (let block; (block = body.blocks.find((candidate) => contains(candidate, offset))); body = block) {
    const parent = blocks.at(-1);
    if (!parent) scope = anyInstance(evaluator, { file, block });
    else if (parent.type === 'dynamic') scope = dynamicScopes(scope, parent, true).scopes[0]!;
    blocks.push(block);
  }
  const attribute = body.attributes.find((candidate) => contains(candidate, offset));
  const nodes = attribute ? nodesAt(attribute.value, offset) : [];
  return { blocks, attribute, nodes, scope: scopeInside(scope, nodes), outerScope: scope };
}

/** The scope of the last of some nested nodes, given that of the first. */
export function scopeInside(scope: Scope, nodes: Node[]): Scope {
  return nodes.slice(1).reduce((outer, child, i) => {
    const parent = nodes[i]!;
    if ((parent.kind === 'for' || parent.kind === 'loop') && child !== parent.collection) {
      return bindElement(outer, parent, anyElement(outer, evaluate(parent.collection, outer)));
    }
    if (parent.kind !== 'splat' || child !== parent.each) return outer;
    const target = evaluate(parent.target, outer);
    return bind(outer, SPLAT_ITEM, /object|map/.test(kindOf(target)) ? target : anyElement(outer, target).value);
  }, scope);
}
