import type { Expression } from '../../hcl/syntax.ts';
import { Evaluator } from '../evaluator.ts';
import type { Value } from '../value.ts';
import { Workspace } from '../workspace.ts';
import { evaluate } from './evaluate.ts';

/** An expression that refers to nothing, such as a default or a value in a tfvars file. */
export function constantValue(node: Expression, file = ''): Value {
  const nowhere = new Workspace({ read: () => ({ problem: 'missing', reason: 'does not exist' }), list: () => [] });
  return evaluate(node, new Evaluator(nowhere.module('')).scope(file));
}
