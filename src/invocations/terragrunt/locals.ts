import type { Expression } from '../../hcl/syntax.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import { Evaluator } from '../../module/evaluator.ts';
import { memoize } from '../../module/memoize.ts';
import type { Value } from '../../module/value.ts';
import { Workspace, type ConfigFile } from '../../module/workspace.ts';

const localsOf = memoize(({ blocks }: ConfigFile) => {
  const attributes = blocks.flatMap((block) => (block.type === 'locals' ? block.attributes : []));
  return new Map<string | undefined, Expression>(attributes.map(({ name, value }) => [name, value]));
});

export const localOf = (file: ConfigFile, name: string | undefined): Expression | undefined => localsOf(file).get(name);

const evaluators = new WeakMap<ConfigFile, Evaluator>();

/** A Terragrunt file's locals work as a module's do, so it is evaluated as a module of one file. */
export function valueIn(file: ConfigFile, node: Expression): Value {
  let evaluator = evaluators.get(file);
  if (!evaluator) {
    const read = (name: string): ReturnType<Workspace['read']> =>
      name === 'unit.tf' ? file : { problem: 'missing', reason: 'does not exist' };
    const alone = new Workspace({ read, list: () => [{ name: 'unit.tf', isFolder: false }] });
    evaluators.set(file, (evaluator = new Evaluator(alone.module(''))));
  }
  return evaluate(node, evaluator.scope(file.path));
}
