import { faultRule } from './fault-rule.ts';

const elements = (count: number): string => `${count} element${count === 1 ? '' : 's'}`;

export const parallelLists = faultRule(
  'parallel-lists',
  'Lists that are read side by side differ in length.',
  (fault, quote) => {
    const remedy = 'Make the lists equally long, or join them into one list of objects.';
    if (fault.kind === 'unequal-lengths') {
      return {
        message: `zipmap() will fail: it gets ${elements(fault.keys)} as keys and ${elements(fault.values)} as values. ${remedy}`,
      };
    }
    if (fault.kind !== 'past-end' || fault.node.key.kind === 'literal' || fault.index < 0) return undefined;
    const { node, index, length } = fault;
    return {
      message: `${quote(node.key)} will pass the end of ${quote(node.target)}. It reaches ${index}, and the list has ${elements(length)}. ${remedy}`,
    };
  },
);
