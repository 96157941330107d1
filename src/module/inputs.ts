import type { Attribute } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import { constantValue } from './evaluation/constant.ts';
import type { Assignment, Module, VariableDeclaration } from './module.ts';
import type { Value } from './value.ts';
import type { ConfigFile } from './workspace.ts';

/** The value given for a variable, before conversion to its type. With nothing, only the type is known. */
export type Inputs = (variable: VariableDeclaration) => Value | undefined;

/** What sets a variable: the last of these files to do so, or else its default. */
export function assignmentOf(
  module: Module,
  variable: VariableDeclaration,
  files: ConfigFile[],
): Assignment | undefined {
  for (const file of files.toReversed()) {
    const attribute = attributeOf(file, variable.name);
    if (attribute) return { file, attribute };
  }
  return variable.default && { file: module.fileOf(variable, variable.default), attribute: variable.default };
}

/** A value holds positions, so it is stale once an edit has moved its attribute. */
const values = new WeakMap<Attribute, { start: number; value: Value }>();

/** The values that a run gets from these variable files and the defaults. */
export function defaultInputs(module: Module, files = module.autoVariableFiles): Inputs {
  return (variable) => {
    const assignment = assignmentOf(module, variable, files);
    if (!assignment) return undefined;
    const { attribute, file } = assignment;
    const known = values.get(attribute);
    if (known?.start === attribute.start) return known.value;
    const value = constantValue(attribute.value, file.path);
    values.set(attribute, { start: attribute.start, value });
    return value;
  };
}
