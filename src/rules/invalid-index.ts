import { kindOf } from '../module/value.ts';
import { faultRule } from './fault-rule.ts';
import { wrapIn } from './wrap-fix.ts';

export const invalidIndex = faultRule(
  'invalid-index',
  'An index is past the end, or of a kind that the value does not take.',
  (fault, quote, { file }) => {
    if (fault.kind === 'set-key') {
      return {
        message: `${quote(fault.node)} is not a number, so this will fail. A loop over a set gives each element as its own key, not its position. Loop over tolist() of the set.`,
        fixes: fault.loop.file === file ? [wrapIn('tolist', file, fault.loop.set)] : undefined,
      };
    }
    if (fault.kind === 'not-held' && fault.node.name !== 'lookup') {
      const { node, target } = fault;
      const length = 'items' in target ? target.items.length : 0;
      if (node.name === 'one')
        return {
          message: `one() will fail. ${quote(node.args[0]!)} has ${length} elements, and it takes at most one. Pick an element, or filter first.`,
        };
      const cause = length ? `It ends past the last of the ${length} in` : 'There is no element in';
      return { message: `${node.name}() will fail. ${cause} ${quote(node.args[0]!)}. Test its length first.` };
    }
    if (fault.kind === 'past-end' && (fault.node.key.kind === 'literal' || fault.index < 0)) {
      const extent =
        fault.index < 0
          ? 'To count from the end, use length() or element().'
          : fault.length
            ? `Its indexes run from 0 to ${fault.length - 1}.`
            : 'It is empty.';
      return {
        message: `${quote(fault.node.target)} has no element ${fault.index}, so reading it will fail. ${extent}`,
      };
    }
    if (fault.kind !== 'wrong-key' || fault.node.kind !== 'index') return undefined;
    const { node, target, key } = fault;
    const [owner, kind] = [quote(node.target), kindOf(target)];
    if (kind === 'set') {
      const fixes =
        key.kind === 'number' || kindOf(key) === 'number' ? [wrapIn('tolist', file, node.target)] : undefined;
      return {
        message: `${owner} is a set, so indexing it will fail. A set has no positions or keys. Use tolist() to index it, or contains() to test for an element.`,
        fixes,
      };
    }
    if (target.kind === 'unknown' && target.member)
      return {
        message: `${owner} is a single instance, so indexing it will fail. Remove the index, or give the block a count.`,
      };
    if (kind !== 'list' && kind !== 'tuple')
      return { message: `${owner} is a ${kind}, so indexing it will fail. Only lists and maps take an index.` };
    return {
      message: `${owner} is a list, so the key ${quote(node.key)} will fail. A list takes a number. To look elements up by name, make a map of it with a for expression.`,
    };
  },
);
