import path from 'node:path';
import type { Attribute } from '../../hcl/syntax.ts';
import { repositoryOf } from '../../invocations/repository.ts';
import { Unit } from '../../invocations/terragrunt/unit.ts';
import { constantValue } from '../../module/evaluation/constant.ts';
import type { Module } from '../../module/module.ts';
import { UNKNOWN } from '../../module/value.ts';
import { loadedUnasked } from '../../module/variable-files.ts';
import type { ConfigFile, Workspace } from '../../module/workspace.ts';
import type { Arrival } from './arrival.ts';
import { assigned } from './from-module.ts';
import { isSecretVariable } from './message.ts';
import { nearName } from './near-name.ts';

/** The marks of a file that a pipeline fills in first: envsubst, Jinja, Azure's tokens and the like. */
const PLACEHOLDER = /\$[{(\w]|#\{|\{[{%]|<[\w%]|__\w+__|[%@]\w+[%@]/;

/** A value that such a tool replaces, though Terraform can parse it. */
const TOKEN = /__\w+__|#\{.*\}|\{\{.*\}\}|PLACEHOLDER/;

/** The line of a variable file's first syntax error, as a value that Terraform cannot read. */
export function unreadableLine(file: ConfigFile, workspace: Workspace): Arrival[] {
  const { text, path: name, errors } = file;
  if (!errors[0] || errors[0].tooDeep) return [];
  const at = Math.min(errors[0].start, text.trimEnd().length);
  const start = text.lastIndexOf('\n', at - 1) + 1;
  const line = { start, end: start + text.slice(start).search(/\r?\n|$/) };
  const location = { file: name, ...line };
  const parsed = { expression: { kind: 'invalid', ...line } as const, value: UNKNOWN, source: text, file: name };
  return [{ workspace, route: 'file', name: path.basename(name), nameAt: location, location, parsed }];
}

export function arrivalsIn(file: ConfigFile, workspace: Workspace, module: Module | undefined): Arrival[] {
  if (file.errors.length) {
    // An encrypted file names no variable.
    const names = [...file.text.matchAll(/(?<![\w-])([\w-]+)"?[ \t]*[=:]/g)].map(([, name]) => name!);
    const variables = names.flatMap((name) => module?.variables.get(name) ?? []);
    const isTemplate = PLACEHOLDER.test(file.text);
    // The line may belong to any of the variables, so it is hidden if one of them is sensitive.
    const isSensitive = variables.some(isSecretVariable);
    return variables.length && !isTemplate
      ? unreadableLine(file, workspace).map((arrival) => ({ ...arrival, isSensitive }))
      : [];
  }
  const neighbours = new Set(file.attributes.map(({ name }) => name));
  // `tags { … }` is a block, which a variable file cannot have.
  const blocks = file.blocks.map(({ type, header }): Attribute => ({
    ...header,
    name: type,
    nameSpan: header,
    value: { kind: 'invalid', ...header },
  }));
  const isToken = ({ value }: Attribute): boolean =>
    !/tuple|object/.test(value.kind) &&
    TOKEN.test(file.text.slice(value.start, Math.min(value.end, value.start + 200)));
  return [...file.attributes, ...blocks].map((attribute) => ({
    ...assigned(file, attribute, constantValue(attribute.value, file.path)),
    ...(isToken(attribute) && { parsed: undefined }),
    workspace,
    route: 'file',
    module,
    variable: module?.variables.get(attribute.name),
    neighbours,
  }));
}

/** The values of a variable file on its own, with no command to say which module it is for. */
export function variableFileArrivals(name: string, workspace: Workspace): Arrival[] {
  const file = workspace.config(name);
  if (!file) return [];
  const folder = path.dirname(name);
  const own = Unit.at(workspace, folder)?.module ?? workspace.module(folder);
  if (!own.files.length || !loadedUnasked([path.basename(name)]).length) {
    const module = likelyModule(file, workspace, own);
    return module ? arrivalsIn(file, workspace, module) : [];
  }
  const loaded = workspace.module(folder).autoVariableFiles;
  const later = new Set(
    loaded.slice(loaded.indexOf(file) + 1).flatMap(({ attributes }) => attributes.map((attribute) => attribute.name)),
  );
  return arrivalsIn(file, workspace, own).map((arrival) => ({ ...arrival, isOverridden: later.has(arrival.name) }));
}

/** The nearest module at or above a file, if it declares every name in the file, give or take a misspelling. */
function likelyModule(file: ConfigFile, workspace: Workspace, own: Module): Module | undefined {
  const { folders } = repositoryOf(workspace, path.dirname(file.path));
  const module = [own, ...folders.slice(1, 3).map((folder) => workspace.module(folder))].find(
    ({ files }) => files.length,
  );
  const names = file.attributes.map(({ name }) => name);
  const strangers = names.filter((name) => !module?.variables.has(name));
  const fits =
    module && strangers.length < names.length && strangers.every((name) => nearName(name, module.variables.keys()));
  // A template for a variable file has placeholders where the values will be.
  return fits && !/example|sample|template|tmpl/i.test(path.basename(file.path)) ? module : undefined;
}
