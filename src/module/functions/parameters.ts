import type { Call } from '../../hcl/syntax.ts';
import type { Scope } from '../evaluation/scope.ts';
import { meets, type Shape } from '../evaluation/shapes.ts';
import type { Value } from '../value.ts';

/** Nothing stands for any value. The last shape holds for all further arguments. */
type Parameters = (Shape | undefined)[];

const SIGNATURES: [names: string, Parameters][] = [
  ['keys values merge', ['map']],
  ['lookup', ['map', 'primitive', undefined]],
  ['concat', ['list']],
  ['element slice', ['list', 'primitive']],
  ['index', ['list', undefined]],
  ['contains flatten distinct reverse one toset tolist', ['sequence', undefined]],
  ['compact sort', ['strings']],
  ['join', ['primitive', 'strings']],
  ['jsondecode yamldecode base64encode tostring lower upper trimspace replace split', ['primitive']],
];

export const PARAMETERS = new Map(
  SIGNATURES.flatMap(([names, parameters]) => names.split(' ').map((name) => [name, parameters])),
);

/** Whether a built-in function may take these arguments. */
export function accepts(scope: Scope, name: string, node: Call, args: Value[]): boolean {
  const parameters = PARAMETERS.get(name);
  if (!parameters) return true;
  return node.args.every((given, i) => {
    const shape = parameters[Math.min(i, parameters.length - 1)];
    const isSpread = node.expands && i === node.args.length - 1;
    return !shape || isSpread || meets(scope, args[i]!, { node, given, shape });
  });
}
