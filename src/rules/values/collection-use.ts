import type { Body, Expression, Node } from '../../hcl/syntax.ts';
import { walk } from '../../hcl/tree.ts';
import type { Module, VariableDeclaration } from '../../module/module.ts';

const TAKES_COLLECTION =
  /^(?:toset|tolist|tomap|concat|merge|keys|values|lookup|element|flatten|contains|distinct|sort|compact|zipmap|slice)$/;

/** Whether a variable with no type is plainly meant to be a list or a map. */
export function isUsedAsCollection(module: Module, { name, default: fallback }: VariableDeclaration): boolean {
  const isIt = (node: Expression | undefined): boolean =>
    node?.kind === 'attribute' && node.name === name && node.target.kind === 'variable' && node.target.name === 'var';
  const needsCollection = (node: Node): boolean => {
    if (node.kind === 'call')
      return node.name === 'join' ? isIt(node.args[1]) : TAKES_COLLECTION.test(node.name) && isIt(node.args[0]);
    return node.kind === 'for' || node.kind === 'loop'
      ? isIt(node.collection)
      : (node.kind === 'index' || node.kind === 'attribute') && isIt(node.target);
  };
  let [isUsed, isDecoded] = [/tuple|object/.test(fallback?.value.kind ?? ''), false];
  const search = ({ attributes, blocks }: Body): void => {
    for (const attribute of attributes) {
      isUsed ||= attribute.name === 'for_each' && isIt(attribute.value);
      walk(attribute.value, (node) => {
        isUsed ||= needsCollection(node);
        isDecoded ||= node.kind === 'call' && node.name.endsWith('decode') && isIt(node.args[0]);
      });
    }
    blocks.forEach(search);
  };
  module.files.forEach(search);
  return isUsed && !isDecoded;
}
