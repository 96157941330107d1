import type { Attribute, Body, Expression, For } from '../hcl/syntax.ts';
import { attributeOf, walk } from '../hcl/tree.ts';
import { freeVariables } from '../hcl/variables.ts';
import { heavyLocals, outlineOf } from './dependencies.ts';
import type { Evaluator } from './evaluator.ts';
import { memoize } from './memoize.ts';
import type { Declaration, Module } from './module.ts';
import { blocksOf, visitBlock } from './survey.ts';
import type { Type } from './types.ts';
import type { ConfigFile } from './workspace.ts';

/** The keys of a `for` expression may clash when they are made from its elements' attributes. */
const mayRepeatKey = ({ key, keyName, groups }: For): boolean =>
  !!key && !groups && key.kind !== 'variable' && !freeVariables(key).some(({ name }) => name === keyName?.name);

/** Whether values, and not only types, can make it fail. */
const dependsOnValues = memoize((attribute: Attribute): boolean => {
  let found = false;
  walk(attribute.value, (node) => {
    if (node.kind === 'call' && (node.name === 'try' || node.name === 'can')) return false;
    found ||=
      node.kind === 'index' ||
      (node.kind === 'for' && mayRepeatKey(node)) ||
      (node.kind === 'call' && /^(?:zipmap|element|one|slice|file|templatefile)$/.test(node.name)) ||
      (node.kind === 'call' && node.name === 'lookup' && node.args.length === 2) ||
      (node.kind === 'template' && node.form === 'heredoc' && node.parts.some(({ kind }) => kind !== 'text'));
    return !found;
  });
  return found;
});

/** The references, such as `var.x` and `local.x`, that a file indexes, zips or makes a map of. */
const indexedIn = memoize(({ text }: ConfigFile): string[] => [
  ...Array.from(text.matchAll(/\b((?:var|local)\.[\w-]+)(?:\.[\w-]+)*\[(?!\*)/g), (match) => match[1]!),
  ...Array.from(text.matchAll(/(?:\bzipmap\(\s*|\{\s*for \w+ in )((?:var|local)\.[\w-]+)/g), (match) => match[1]!),
]);

/** The variables that a module indexes, itself or through a light local value. */
export const indexedVariables = memoize((module: Module): Set<string> => {
  const names = [...new Set(module.files.flatMap(indexedIn))].flatMap((reference) => {
    const [prefix, name] = reference.split('.') as [string, string];
    if (prefix === 'var') return name;
    const local = module.locals.get(name);
    return local && !heavyLocals(module).has(name) ? outlineOf(local.attribute).variables : [];
  });
  return new Set(names);
});

const isPrimitive = ({ kind }: Type): boolean => /string|number|bool/.test(kind);

const hasAnyIn = (type: Type): boolean => type.kind === 'any' || ('element' in type && hasAnyIn(type.element));

/** Whether an object of this type may have null for a collection inside it. */
const mayOmitCollection = (type: Type): boolean =>
  'element' in type
    ? mayOmitCollection(type.element)
    : type.kind === 'object' &&
      [...type.attributes.values()].some((inner) => inner.optional && !inner.default && !isPrimitive(inner.type));

const isFilled = (value?: Expression): boolean =>
  (value?.kind === 'tuple' || value?.kind === 'object') && value.items.length > 0;

/** The variables whose default has a shape that their type does not tell. */
export const shapedByDefault = (module: Module): string[] =>
  [...module.variables.values()]
    .filter(
      ({ type, default: fallback }) =>
        isFilled(fallback?.value) && (hasAnyIn(type) || type.kind === 'map' || mayOmitCollection(type)),
    )
    .map(({ name }) => name);

/** The collections that are null by default. */
export const nullByDefault = (module: Module): string[] =>
  [...module.variables.values()]
    .filter(({ type, default: fallback }) => 'element' in type && fallback?.value.kind === 'literal')
    .map(({ name }) => name);

/** The variables of no set type to which a call gives a shape. */
export const shapedByCall = (call: Declaration, called: Module): string[] =>
  call.block.attributes
    .filter(
      ({ name, value }) => isFilled(value) && called.variables.has(name) && hasAnyIn(called.variables.get(name)!.type),
    )
    .map(({ name }) => name);

/** Evaluates what values can break, and what reads a `shaped` variable. With `everything`, all that reads a variable. */
export function visitValueDependent(evaluator: Evaluator, shaped: string[], everything = false): void {
  const { module } = evaluator;
  const hereOrInLocal = (attribute: Attribute, test: (attribute: Attribute) => boolean): boolean =>
    test(attribute) ||
    outlineOf(attribute).locals.some((name) => {
      const local = !heavyLocals(module).has(name) && module.locals.get(name);
      return local && test(local.attribute);
    });
  const readsShaped = (attribute: Attribute): boolean =>
    shaped.length > 0 &&
    hereOrInLocal(attribute, (inner) => outlineOf(inner).variables.some((name) => shaped.includes(name)));
  const wants = (attribute: Attribute): boolean =>
    everything || hereOrInLocal(attribute, dependsOnValues) || readsShaped(attribute);
  const hasAny = (body: Body): boolean => body.attributes.some(wants) || body.blocks.some(hasAny);
  const seesVariables = (attribute: Attribute, seen = new Set<string>()): boolean => {
    const { variables, locals, picksInstance } = outlineOf(attribute);
    return (
      variables.length > 0 ||
      picksInstance ||
      locals.some((name) => {
        const local = !seen.has(name) && !heavyLocals(module).has(name) && module.locals.get(name);
        return local && seesVariables(local.attribute, seen.add(name));
      })
    );
  };
  const varies = (body: Body): boolean =>
    body.attributes.some((attribute) => seesVariables(attribute)) || body.blocks.some(varies);
  for (const [name, { attribute }] of module.locals) {
    if (seesVariables(attribute) && wants(attribute) && !heavyLocals(module).has(name)) evaluator.local(name);
  }
  for (const declaration of blocksOf(module)) {
    const { block } = declaration;
    if (block.type === 'variable' || !varies(block)) continue;
    const forEach = attributeOf(block, 'for_each');
    // Any argument may then read the shape, through `each.value`.
    if (forEach && readsShaped(forEach)) visitBlock(evaluator, declaration, false);
    else if (hasAny(block)) visitBlock(evaluator, declaration, false, wants);
  }
}
