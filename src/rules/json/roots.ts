import type { Attribute, Block, Expression } from '../../hcl/syntax.ts';
import { constantString } from '../../hcl/tree.ts';
import { heavyLocals } from '../../module/dependencies.ts';
import { holdsValue } from '../../module/instances.ts';
import { memoize } from '../../module/memoize.ts';
import type { Declaration, Module } from '../../module/module.ts';
import { blocksOf } from '../../module/survey.ts';
import { isParsedAt } from './intent.ts';
import { summarize } from './summary.ts';

/** An expression that may give JSON text, or pass some to a function. Each is explored on its own. */
export interface Root {
  /** The attribute's value, or an item of the objects and tuples written in it. */
  expression: Expression;
  /** The attribute's name and the keys that lead to the expression. */
  trail: string[];
  attribute: Attribute;
  file: string;
  /** Absent for a local value. */
  declaration?: Declaration;
  /** The blocks between the declaration and the argument. */
  nested: Block[];
}

/** The local values that may hold JSON text. */
function carriersIn(module: Module): Set<string> {
  const carriers = new Set<string>();
  const users = new Map<string, string[]>();
  for (const [name, { attribute }] of module.locals) {
    const { gives, takes, mayBeText, locals } = summarize(attribute.value);
    if (gives || (takes && mayBeText && attribute.value.kind === 'call' && attribute.value.name === 'jsonencode'))
      carriers.add(name);
    for (const used of locals.filter(({ taken }) => !taken)) {
      if (!users.has(used.name)) users.set(used.name, []);
      users.get(used.name)!.push(name);
    }
  }
  for (const name of carriers) for (const user of users.get(name) ?? []) carriers.add(user);
  return carriers;
}

export const resourceTypeOf = (declaration?: Declaration): string | undefined =>
  declaration?.block.labels.length === 2 ? declaration.block.labels[0]!.name : undefined;

/** Local values come last, since what uses them tells more. */
export const rootsOf = memoize((module: Module): Root[] => {
  const carriers = carriersIn(module);
  const roots: Root[] = [];
  const add = (expression: Expression, trail: string[], place: Omit<Root, 'expression' | 'trail'>): void => {
    const { gives, takes, locals, mayBeText } = summarize(expression);
    const carried = locals.filter(({ name }) => carriers.has(name));
    if (!gives && !takes && !carried.length && !mayBeText) return;
    const resourceType = resourceTypeOf(place.declaration);
    const isParsed = (): boolean => !!resourceType && isParsedAt({ name: trail.at(-1), resourceType, trail });
    if (!gives && !takes && carried.every(({ name }) => heavyLocals(module).has(name)) && !isParsed()) return;
    if (expression.kind === 'object') {
      for (const { key, value } of expression.items) add(value, [...trail, constantString(key) ?? ''], place);
    } else if (expression.kind === 'tuple') for (const item of expression.items) add(item, trail, place);
    else if (expression.kind === 'call' && /^(?:merge|concat)$/.test(expression.name)) {
      for (const argument of expression.args) add(argument, trail, place);
    } else roots.push({ expression, trail, ...place });
  };
  const visit = (declaration: Declaration, block: Block, nested: Block[]): void => {
    for (const attribute of block.attributes) {
      if (attribute.value.kind === 'literal' || attribute.name === 'description' || attribute.name === 'count')
        continue;
      const name = block.type === 'variable' || block.type === 'output' ? declaration.name : attribute.name;
      const file = module.fileOf(declaration, nested[0] ?? attribute).path;
      if (holdsValue(block, attribute)) add(attribute.value, [name], { attribute, file, declaration, nested });
    }
    for (const inner of block.blocks) visit(declaration, inner, [...nested, inner]);
  };
  for (const declaration of blocksOf(module)) {
    if (!declaration.address.startsWith('data.template_file.')) visit(declaration, declaration.block, []);
  }
  for (const [name, { attribute, file }] of module.locals)
    add(attribute.value, [name], { attribute, file: file.path, nested: [] });
  return roots;
});
