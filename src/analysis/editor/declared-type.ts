import type { Attribute, Node } from '../../hcl/syntax.ts';
import { constantString } from '../../hcl/tree.ts';
import { isVariablesFile, type Module, type VariableDeclaration } from '../../module/module.ts';
import type { AttributeType, Type } from '../../module/types.ts';
import type { Context } from './context.ts';

/** The module whose variables the arguments around a cursor set: those of a variable file or a module call. */
export function moduleBeingSet({ blocks, outerScope }: Context): Module | undefined {
  const { module } = outerScope.evaluator;
  const [block, nested] = blocks;
  if (!block) return isVariablesFile(outerScope.file) ? module : undefined;
  const call = block.type === 'module' && !nested && module.calls.get(block.labels[0]?.name ?? '');
  return call ? module.called(call) : undefined;
}

/** The variable that an argument gives a value to, as above or as its default. */
export function variableBeingSet(context: Context, attribute: Attribute): VariableDeclaration | undefined {
  const [block] = context.blocks;
  if (block?.type !== 'variable') return moduleBeingSet(context)?.variables.get(attribute.name);
  const { variables } = context.outerScope.evaluator.module;
  return attribute.name === 'default' ? variables.get(block.labels[0]?.name ?? '') : undefined;
}

/** The declared type of the last of some nested literals, given that of the first. A key has its value's type. */
export function typeInside(type: Type, nodes: Node[]): AttributeType | undefined {
  let found: AttributeType | undefined = { type };
  for (let i = 1; found && i < nodes.length; i++) found = step(found.type, nodes[i - 1]!, nodes[i]!);
  return found;
}

function step(type: Type, parent: Node, child: Node): AttributeType | undefined {
  if (parent.kind === 'parentheses' || (parent.kind === 'conditional' && child !== parent.condition)) return { type };
  if (parent.kind === 'tuple') {
    const element = type.kind === 'tuple' ? type.elements[parent.items.findIndex((item) => item === child)] : undefined;
    return type.kind === 'list' || type.kind === 'set' ? { type: type.element } : element && { type: element };
  }
  if (parent.kind === 'for' && child === parent.value && 'element' in type) return { type: type.element };
  if (parent.kind !== 'object') return undefined;
  if (type.kind === 'map') return { type: type.element };
  const name = constantString(parent.items.find(({ key, value }) => child === key || child === value)?.key);
  return type.kind === 'object' ? type.attributes.get(name ?? '') : undefined;
}

/** The nodes down to the object key that the cursor is in, if it is in one. */
export function downToKey(nodes: Node[]): Node[] | undefined {
  const at = nodes.findLastIndex(
    (node, i) =>
      node.kind === 'object' && node.items.some(({ key }) => key === nodes[i + 1] && constantString(key) !== undefined),
  );
  return at < 0 ? undefined : nodes.slice(0, at + 2);
}
