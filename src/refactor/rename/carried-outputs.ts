import type { Selector } from '../../flow/selector.ts';
import { Configuration } from '../../flow/configuration.ts';
import { Tracer } from '../../flow/tracer.ts';
import type { Expression } from '../../hcl/syntax.ts';
import { attributeOf } from '../../hcl/tree.ts';
import type { Scope } from '../../flow/scopes.ts';
import type { Module } from '../../module/module.ts';
import type { Type } from '../../module/types.ts';

let markers = 0;

/** The modules whose whole object, with all its outputs, is at `selector` within a value. */
export function modulesAt(tracer: Tracer, value: Expression, selector: Selector, scope: Scope): Module[] {
  const before = tracer.outputReads.length;
  // A name that nothing else has tells this very selection from the others that the tracer meets.
  const marker = `\0${markers++}`;
  tracer.trace(value, [...selector, marker], scope, { hops: [] });
  return tracer.outputReads.slice(before).flatMap(({ name, module }) => (name === marker ? module : []));
}

/** Where, within a type, an object has this attribute. */
function objectsWith(type: Type, name: string): Selector[] {
  const under = (step: string | undefined, inner: Type): Selector[] =>
    objectsWith(inner, name).map((rest) => [step, ...rest]);
  if ('element' in type) return under(undefined, type.element);
  if (type.kind === 'tuple') return type.elements.flatMap((element, index) => under(String(index), element));
  if (type.kind !== 'object') return [];
  const deeper = [...type.attributes].flatMap(([key, attribute]) => under(key, attribute.type));
  return type.attributes.has(name) ? [[], ...deeper] : deeper;
}

/** A variable, under `root`, that is handed the module's whole object and whose type spells out this output. */
export function typeThatNames(root: Module, module: Module, output: string): string | undefined {
  const configuration = new Configuration(root);
  for (const { caller, module: called } of configuration.instances()) {
    if (!caller) continue;
    const { instance, call } = caller;
    for (const [name, { type }] of called.variables) {
      const argument = attributeOf(call.block, name);
      if (!argument) continue;
      const scope = { instance, file: instance.module.fileOf(call, argument), owner: { declaration: call } };
      const holdsIt = (selector: Selector): boolean =>
        modulesAt(new Tracer(configuration), argument.value, selector, scope).includes(module);
      if (objectsWith(type, output).some(holdsIt)) return `var.${name} in ${call.address}`;
    }
  }
  return undefined;
}
