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

const values = new WeakMap<Attribute, Value>();

/** The values that a run gets from these variable files and the defaults. */
export function defaultInputs(module: Module, files = module.autoVariableFiles): Inputs {
  return (variable) => {
    const assignment = assignmentOf(module, variable, files);
    if (!assignment) return undefined;
    const { attribute, file } = assignment;
    let value = values.get(attribute);
    if (!value) values.set(attribute, (value = constantValue(attribute.value, file.path)));
    return value;
  };
}
