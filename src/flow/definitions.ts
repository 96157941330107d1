import type { Expression } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import type { Scope } from './scopes.ts';

/** The expression behind `local.NAME`, a called module's `var.NAME`, or `each.value` (the whole `for_each`). */
export function definitionOf(
  root: string,
  name: string,
  scope: Scope,
): { value: Expression; scope: Scope } | undefined {
  const { instance, owner } = scope;
  const { module, caller } = instance;
  if (root === 'local') {
    const local = module.locals.get(name);
    return local && { value: local.attribute.value, scope: { instance, file: local.file } };
  }
  if (root === 'each' && name === 'value' && owner) {
    const collection = attributeOf(owner.declaration.block, 'for_each');
    return (
      collection && { value: collection.value, scope: { instance, file: module.fileOf(owner.declaration, collection) } }
    );
  }
  const argument = root === 'var' && caller && attributeOf(caller.call.block, name);
  if (!argument) return undefined;
  const file = caller.instance.module.fileOf(caller.call, argument);
  const call = { declaration: caller.call, key: instance.path.at(-1)!.key };
  return { value: argument.value, scope: { instance: caller.instance, file, owner: call } };
}
