import type { Shape } from '../module/evaluation/shapes.ts';
import { kindOf } from '../module/value.ts';
import { faultRule } from './fault-rule.ts';
import { nounFor } from './nouns.ts';
import { wrapIn } from './wrap-fix.ts';

const TAKES: Record<Shape, string> = {
  primitive: 'a string or a number',
  map: 'a map',
  list: 'a list',
  sequence: 'a list or a set',
  strings: 'a list of strings',
  collection: 'a list, a set or a map',
};

function remedyFor(shape: Shape, kind: string): string {
  if (kind === 'null') return 'Make its default empty, or use coalesce().';
  if (shape === 'primitive') return 'Pick one element or attribute of it.';
  if (shape === 'map' && !/list|tuple|set/.test(kind)) return 'Give it the map that holds this value.';
  if (kind === 'string') return 'Make a list of it with split(), or put it in brackets.';
  if (kind === 'number' || kind === 'bool') return 'Give it a collection.';
  if (shape === 'map') return 'Pick an element first, or make a map with a for expression.';
  if (kind === 'map' || kind === 'object') return 'Use keys() or values() of it.';
  return shape === 'list' ? 'Wrap it in tolist().' : 'Pick a string from each element, or use flatten().';
}

export const argumentType = faultRule(
  'argument-type',
  'A function, a loop, a key or a conditional is given a kind of value that it does not take.',
  (fault, quote, { file }) => {
    if (fault.kind === 'unlike-results')
      return {
        message: `One result is ${nounFor(fault.then)} and the other ${nounFor(fault.otherwise)}, so the conditional will fail. Both must have one type, whichever is chosen.`,
      };
    if (fault.kind !== 'wrong-shape') return undefined;
    const { node, given, shape, value } = fault;
    const kind = kindOf(value);
    const noun = nounFor(value);
    const what = shape === 'strings' && /list|tuple|set/.test(kind) ? `${noun} of collections` : noun;
    const taker = shape === 'collection' ? 'the loop' : node.kind === 'call' ? `${node.name}()` : 'the key';
    return {
      at: given,
      message: `${quote(given)} is ${what}, so ${taker} will fail. It takes ${TAKES[shape]}. ${remedyFor(shape, kind)}`,
      fixes: shape === 'list' && kind === 'set' ? [wrapIn('tolist', file, given)] : undefined,
    };
  },
);
