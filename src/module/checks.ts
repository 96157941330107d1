import type { Block } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import { evaluate } from './evaluation/evaluate.ts';
import { truthOf } from './evaluation/operators.ts';
import { within, type Scope } from './evaluation/scope.ts';

/** A variable's validations, or the preconditions and postconditions of a resource or an output. */
const checksOf = ({ blocks }: Block): Block[] =>
  blocks.flatMap((block) =>
    block.type === 'lifecycle' ? block.blocks : /^(?:validation|precondition)$/.test(block.type) ? block : [],
  );

/** Whether the conditions that these blocks state can hold. */
export function canHold(scope: Scope, blocks: Block[]): boolean {
  const quiet = within(scope, { guard: { failed: false } });
  return blocks.flatMap(checksOf).every((check) => {
    const condition = attributeOf(check, 'condition');
    return !condition || truthOf(quiet, evaluate(condition.value, quiet)) !== false;
  });
}
