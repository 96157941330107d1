import type { Block, Body, Loop, Node } from '../hcl/syntax.ts';
import { attributeOf, dottedNames, forEachChild } from '../hcl/tree.ts';
import type { Declaration } from '../module/module.ts';
import type { ConfigFile } from '../module/workspace.ts';
import type { ModuleInstance } from './configuration.ts';
import type { Selector } from './selector.ts';
import type { Tracer, Trail } from './tracer.ts';

/** What the names in an expression mean. */
export interface Scope {
  instance: ModuleInstance;
  file: ConfigFile;
  /** The block whose `each` and `count` apply, and the instance's key. */
  owner?: { declaration: Declaration; key?: string };
  loops?: Map<string, Binding>;
}

interface Binding {
  key?: string;
  trace?: (selector: Selector, trail: Trail) => void;
}

/** The name under which a splat's element is bound. */
export const splatItem = '*';

const bind = (scope: Scope, name: string | undefined, binding: Binding): Scope =>
  name === undefined ? scope : { ...scope, loops: new Map(scope.loops).set(name, binding) };

const elementOf = (tracer: Tracer, collection: Node, scope: Scope, key?: string): Binding => ({
  trace: (selector, trail) => tracer.trace(collection, [key, ...selector], scope, trail),
});

/** The scope of a loop's body: for the element at `key`, if that is known. */
export const loopScope = (tracer: Tracer, loop: Loop, scope: Scope, key?: string): Scope =>
  bind(bind(scope, loop.keyName?.name, { key }), loop.valueName.name, elementOf(tracer, loop.collection, scope, key));

/** The scope of a template, whose names are the keys of `variables` in the scope of the call. */
export const templateScope = (tracer: Tracer, names: string[], variables: Node, scope: Scope): Scope => ({
  ...scope,
  loops: new Map(names.map((name) => [name, elementOf(tracer, variables, scope, name)])),
});

/** The scope of a dynamic block's content. */
export function iteratorScope(tracer: Tracer, block: Block, scope: Scope): Scope {
  const [iterator, collection] = [attributeOf(block, 'iterator'), attributeOf(block, 'for_each')];
  const element = collection && elementOf(tracer, collection.value, scope);
  return bind(scope, iterator ? dottedNames(iterator.value)?.[0] : block.labels[0]?.name, {
    trace: ([field, ...selector], trail) => (field === 'key' ? undefined : element?.trace?.(selector, trail)),
  });
}

type Visit = (node: Node, scope: Scope) => void;

/** Visits an expression and all within it, each with its scope. */
export function walkExpression(tracer: Tracer, node: Node, around: Scope, visit: Visit): void {
  visit(node, around);
  const inner =
    node.kind === 'for' || node.kind === 'loop'
      ? loopScope(tracer, node, around)
      : node.kind === 'splat'
        ? bind(around, splatItem, elementOf(tracer, node.target, around))
        : around;
  const outer = 'collection' in node ? node.collection : node.kind === 'splat' ? node.target : undefined;
  forEachChild(node, (child) => walkExpression(tracer, child, child === outer ? around : inner, visit));
}

export function walkBody(tracer: Tracer, body: Body, scope: Scope, visit: Visit): void {
  // ignore_changes lists the resource's own attributes.
  for (const { name, value } of body.attributes)
    if (name !== 'ignore_changes') walkExpression(tracer, value, scope, visit);
  for (const block of body.blocks) {
    if (block.type !== 'dynamic') walkBody(tracer, block, scope, visit);
    else {
      walkBody(tracer, { attributes: block.attributes, blocks: [] }, scope, visit);
      walkBody(tracer, { attributes: [], blocks: block.blocks }, iteratorScope(tracer, block, scope), visit);
    }
  }
}
