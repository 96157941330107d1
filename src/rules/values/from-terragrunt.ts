import path from 'node:path';
import { Unit } from '../../invocations/terragrunt.ts';
import { literal } from '../../invocations/text.ts';
import { textOf } from '../../module/value.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Arrival } from './arrival.ts';
import { assigned } from './from-module.ts';
import { takesText } from './reading.ts';

/** A unit's inputs. Terragrunt puts each in a `TF_VAR_`: a string as it is, and anything else as JSON. */
export function terragruntArrivals(name: string, workspace: Workspace): Arrival[] {
  const unit = Unit.at(workspace, path.dirname(name));
  const module = unit?.module;
  if (!unit || !module) return [];
  const { inputs } = unit;
  const files = [module, workspace.module(unit.folder)].flatMap(({ autoVariableFiles }) => autoVariableFiles);
  const overridden = new Set(files.flatMap(({ attributes }) => attributes.map((attribute) => attribute.name)));
  return [...inputs].map(([key, { file, key: nameSpan, expression, value }]) => {
    const variable = module.variables.get(key);
    const isOwn = file.path === name;
    const arrival: Arrival = {
      ...assigned(file, { ...nameSpan, name: key, nameSpan, value: expression }, value),
      workspace,
      route: 'terragrunt',
      module,
      variable,
      isOverridden: overridden.has(key),
      isShared: !isOwn,
      neighbours: isOwn && !unit.generatesVariables ? new Set(inputs.keys()) : undefined,
    };
    if (!variable || (value.kind !== 'string' && !(value.kind === 'unknown' && /any|string/.test(value.type.kind))))
      return arrival;
    const text = textOf(value);
    if (text !== undefined && takesText(variable)) return arrival;
    return { ...arrival, parsed: undefined, text: text === undefined ? undefined : literal(text, arrival.location) };
  });
}
