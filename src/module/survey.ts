import type { Attribute, Block } from '../hcl/syntax.ts';
import { freeVariables } from '../hcl/variables.ts';
import { evaluate } from './evaluation/evaluate.ts';
import { renderedTemplate } from './evaluation/objects.ts';
import type { Fault, FileUse, Observer } from './evaluation/observer.ts';
import { maybe, raise, within, type Scope } from './evaluation/scope.ts';
import { Evaluator } from './evaluator.ts';
import { anyInstance, forEachNested, holdsValue, instancesOf, repetitionOf } from './instances.ts';
import { memoize } from './memoize.ts';
import type { Declaration, Module } from './module.ts';
import { elementTypes, kindOf, typeOf } from './value.ts';

/** What evaluating a module's code met. */
export class Survey implements Observer {
  readonly faults: { fault: Fault; scope: Scope }[] = [];
  /** For a rendered file, `scope` is the template's own. */
  readonly files: { use: FileUse; scope: Scope }[] = [];
  /** The accesses that worked at least once. */
  readonly worked = new Set<Fault['node']>();

  fault(fault: Fault, scope: Scope): void {
    this.faults.push({ fault, scope });
  }

  found(node: Fault['node']): void {
    this.worked.add(node);
  }

  file(use: FileUse, scope: Scope): void {
    this.files.push({ use, scope });
  }
}

/** Enough for the outputs of most modules. A large one is checked in its own right, not again for each caller. */
const STEPS_PER_CALL = 1000;

/** Evaluates all of a module with its variables known only by type, as `terraform validate` does. */
export const survey = memoize((module: Module): Survey & { evaluator: Evaluator } => {
  const result = new Survey();
  const evaluator = new Evaluator(module, { observer: result, stepsPerCall: STEPS_PER_CALL });
  for (const name of module.locals.keys()) evaluator.local(name);
  for (const declaration of blocksOf(module)) visitBlock(evaluator, declaration, true);
  return Object.assign(result, { evaluator });
});

/** The top-level blocks whose arguments are evaluated, with overrides merged in. */
export const blocksOf = memoize((module: Module): Declaration[] => [
  ...module.resources.values(),
  ...module.calls.values(),
  ...module.outputs.values(),
  ...module.files.flatMap((file) =>
    file.blocks
      .filter(({ type }) => /^(?:provider|check|import)$/.test(type))
      .map((block) => ({ address: block.type, name: '', file, block })),
  ),
  ...module.variables.values(),
]);

/** Of a block with more instances, the first ones and the last are visited. */
const MAX_VISITED = 50;

const variesByInstance = memoize((attribute: Attribute): boolean =>
  freeVariables(attribute.value).some(({ name }) => name === 'each' || name === 'count'),
);

/** Evaluates a block's arguments for each instance. With `always`, does so once even if it has none. */
export function visitBlock(
  evaluator: Evaluator,
  declaration: Declaration,
  always: boolean,
  wants: (attribute: Attribute) => boolean = () => true,
): void {
  const { block } = declaration;
  const repetition = repetitionOf(evaluator, declaration);
  if (repetition?.attribute.name === 'for_each' && block.type !== 'import') checkForEach(evaluator, declaration);
  const known = instancesOf(evaluator, declaration)?.map(({ scope }) => scope);
  let scopes = known?.filter((_, i) => i < MAX_VISITED || i === known.length - 1) ?? [];
  if (always && !known) scopes = [anyInstance(evaluator, declaration)];
  else if (!known || (always && !known.length)) scopes = [maybe(anyInstance(evaluator, declaration))];
  // Only `validate` evaluates a block with no instances, and it knows no module's outputs.
  const visits = (attribute: Attribute): boolean =>
    wants(attribute) && (known?.length !== 0 || !freeVariables(attribute.value).some(({ name }) => name === 'module'));
  scopes.forEach((scope, round) => {
    if (declaration.address.startsWith('data.template_file.')) return void renderedTemplate(scope, declaration);
    const scopeOf = (item: Attribute | Block): Scope => {
      const { path } = evaluator.module.fileOf(declaration, item);
      return path === scope.file ? scope : within(scope, { file: path });
    };
    for (const attribute of block.attributes) {
      if (attribute === repetition?.attribute || block.type === 'variable' || !holdsValue(block, attribute)) continue;
      if (visits(attribute) && (!round || variesByInstance(attribute))) evaluate(attribute.value, scopeOf(attribute));
    }
    for (const nested of block.blocks) {
      forEachNested(
        scopeOf(nested),
        { attributes: [], blocks: [nested] },
        (attribute, inner) => visits(attribute) && evaluate(attribute.value, inner),
      );
    }
  });
}

function checkForEach(evaluator: Evaluator, declaration: Declaration): void {
  const { attribute, value } = repetitionOf(evaluator, declaration)!;
  const kind = kindOf(value);
  const isFit =
    kind === 'set'
      ? elementTypes(typeOf(value)).every((type) => /string|any/.test(type.kind))
      : /map|object|any/.test(kind);
  const scope = evaluator.scope(evaluator.module.fileOf(declaration, attribute).path);
  if (!isFit && !('mayBeSet' in value)) raise(scope, { kind: 'for-each', node: attribute.value, value });
}
