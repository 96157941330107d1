import path from 'node:path';
import { parseExpression } from '../../hcl/parse.ts';
import { attributeOf } from '../../hcl/tree.ts';
import { parseCommand, settle, variableSources } from '../../invocations/terraform/arguments.ts';
import { constantValue } from '../../module/evaluation/constant.ts';
import { defaultInputs, type Inputs } from '../../module/inputs.ts';
import type { Module } from '../../module/module.ts';
import { string } from '../../module/value.ts';
import type { ConfigFile } from '../../module/workspace.ts';
import { takesText } from '../../rules/values/reading.ts';
import type { Caller } from '../commands/caller.ts';

/** The variable values that a command's arguments, environment and files settle. Nothing, if they do not. */
export function inputsOf({ args, env }: Caller, root: Module): Inputs | undefined {
  const command = parseCommand(args, env);
  // A saved plan and a test file bring values of their own.
  if (!command || command.usesSavedPlan || command.name === 'test') return undefined;
  const { workspace, folder } = root;
  const fileAt = (file: string): ConfigFile | undefined =>
    file.startsWith('/dev/') || file.startsWith('/proc/') ? undefined : workspace.config(path.resolve(folder, file));
  const sources = variableSources(
    command.flags,
    env,
    workspace.list(folder).map(({ name }) => name),
  );
  if (sources.some((source) => source.kind === 'file' && !fileAt(source.path))) return undefined;

  const winners = settle(sources, (file) => fileAt(file)!.attributes.map(({ name }) => name));
  const defaults = defaultInputs(root, []);
  return (variable) => {
    const source = winners.get(variable.name);
    if (!source) return defaults(variable);
    if (source.kind === 'file') return constantValue(attributeOf(fileAt(source.path)!, variable.name)!.value);
    return takesText(variable)
      ? string(source.value.text)
      : constantValue(parseExpression(source.value.text).expression);
  };
}
