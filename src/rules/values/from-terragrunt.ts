import path from 'node:path';
import { extraArguments } from '../../invocations/terragrunt/extra-arguments.ts';
import { Unit } from '../../invocations/terragrunt/unit.ts';
import { literal, wordOf } from '../../invocations/text.ts';
import { inPlace } from '../../invocations/trace.ts';
import type { Module } from '../../module/module.ts';
import { textOf } from '../../module/value.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Arrival } from './arrival.ts';
import { commandArrivals } from './from-command.ts';
import { assigned } from './from-module.ts';
import { takesText } from './reading.ts';

/** The values that a unit gives to `plan` or `apply`. */
export function terragruntArrivals(name: string, workspace: Workspace): Arrival[] {
  const unit = Unit.at(workspace, path.dirname(name));
  const module = unit?.module;
  if (!unit || !module) return [];
  const extra = ['plan', 'apply'].flatMap((command) => extraArrivals(workspace, unit, command));
  const files = [module, workspace.module(unit.folder)].flatMap(({ autoVariableFiles }) => autoVariableFiles);
  const overridden = new Set([...extra, ...files.flatMap(({ attributes }) => attributes)].map((given) => given.name));
  // What an included file gives is for many units, whose modules declare different names.
  const own = extra.map((arrival) =>
    arrival.location.file === name || arrival.route === 'flag'
      ? arrival
      : { ...arrival, isShared: true, neighbours: undefined },
  );
  return [...own, ...inputArrivals(workspace, unit, module, overridden)];
}

function extraArrivals(workspace: Workspace, unit: Unit, command: string): Arrival[] {
  const { args, env } = extraArguments(unit, command);
  const at = (args[0] ?? [...env.values()][0])?.site.location;
  if (!at) return [];
  const process = { env, cwd: unit.folder, locate: inPlace };
  const words = [wordOf(literal(command, at), at), ...args];
  return commandArrivals(
    workspace,
    { ...process, program: 'terragrunt', args: words, written: new Map(), generates: false },
    false,
  );
}

/** Terragrunt puts each input in a `TF_VAR_`: a string as it is, and anything else as JSON. */
function inputArrivals(workspace: Workspace, unit: Unit, module: Module, overridden: Set<string>): Arrival[] {
  const { inputs } = unit;
  const neighbours = unit.generatesVariables ? undefined : new Set(inputs.keys());
  return [...inputs].map(([key, { file, key: nameSpan, expression, value, isShared }]) => {
    const variable = module.variables.get(key);
    const arrival: Arrival = {
      ...assigned(file, { ...nameSpan, name: key, nameSpan, value: expression }, value),
      workspace,
      route: 'terragrunt',
      module,
      variable,
      isOverridden: overridden.has(key),
      isShared,
      neighbours: isShared ? undefined : neighbours,
    };
    if (!variable || (value.kind !== 'string' && !(value.kind === 'unknown' && /any|string/.test(value.type.kind))))
      return arrival;
    const text = textOf(value);
    if (text !== undefined && takesText(variable)) return arrival;
    return { ...arrival, parsed: undefined, text: text === undefined ? undefined : literal(text, arrival.location) };
  });
}
