// What the files around a module say of how it is used. Looking costs reads, so ask only about a likely finding.

import path from 'node:path';
import { memoize } from './memoize.ts';
import { isConfigName, isUnitFile, isVariablesFile, type Declaration, type Module } from './module.ts';
import type { ConfigFile, Workspace } from './workspace.ts';

/** Enough for `env/prod/terraform.tfvars` below a module, and for `live/prod/app` to call `modules/group/name`. */
const LEVELS = 3;
const MAX_FOLDERS = 300;
const SCRIPT = /\.(?:sh|ps1|bat|cmd|ya?ml|mk|env(?:rc)?)$|^(?:Makefile|Jenkinsfile)/;

const OPTION = /(?:TF_VAR_|-var[ ="']+)([\w-]+) *[=:]/g;
const INPUT = /(?<![\w-])([\w-]+) *=/g;

const isSearched = (name: string): boolean => name === '.github' || !/^\.|^node_modules$/.test(name);

function variableFilesIn(workspace: Workspace, folder: string, level: number): ConfigFile[] {
  const entries = workspace.list(folder);
  if (level > LEVELS || (level && entries.some(({ name }) => isConfigName(name)))) return [];
  return entries.flatMap(({ name, isFolder }) => {
    const inner = path.join(folder, name);
    if (isFolder) return isSearched(name) ? variableFilesIn(workspace, inner, level + 1) : [];
    return (isVariablesFile(name) && workspace.config(inner)) || [];
  });
}

/** The variable files in and under a module's folder. */
export const variableFilesUnder = memoize(({ workspace, folder }: Module) => variableFilesIn(workspace, folder, 0));

/** The files near a module, nearest first. Outside a repository, only its parent is searched in depth. */
const filesAround = memoize(({ workspace, folder }: Module): string[] => {
  const line = Array.from({ length: 3 * LEVELS }, (_, up) => path.resolve(folder, '../'.repeat(up)));
  const top = line.findIndex((at) => workspace.list(at).some(({ name }) => name === '.git'));
  const [files, seen] = [[] as string[], new Set<string>()];
  const visit = (at: string, depth: number): void => {
    if (seen.has(at) || seen.add(at).size > MAX_FOLDERS) return;
    for (const { name, isFolder } of workspace.list(at)) {
      if (!isFolder) files.push(path.join(at, name));
      else if (depth && isSearched(name)) visit(path.join(at, name), depth - 1);
    }
  };
  for (const [up, at] of line.slice(0, 1 + (top < 0 ? LEVELS : top)).entries())
    visit(at, top >= 0 || up < 2 ? LEVELS : 0);
  return files;
});

const relative = (from: string, to: string): string => path.relative(from, to).replaceAll(path.sep, '/');

function textOf(workspace: Workspace, file: string): string {
  const source = workspace.read(file);
  return 'text' in source ? source.text : '';
}

/** The calls of a module from those near it. */
export const callsOf = memoize((module: Module): Declaration[] => {
  const { workspace, folder } = module;
  const mayCall = (file: string): boolean => {
    const source = isConfigName(path.basename(file)) && relative(path.dirname(file), folder);
    const text = source ? textOf(workspace, file) : '';
    return text.includes(`${source}"`) || text.includes(`${source}/"`);
  };
  const folders = new Set(
    filesAround(module)
      .filter(mayCall)
      .map((file) => path.dirname(file)),
  );
  return [...folders].flatMap((at) => {
    const caller = workspace.module(at);
    return [...caller.calls.values()].filter((call) => caller.called(call) === module);
  });
});

/** The way down to a folder from the nearest one that also holds a file, as a script would spell it. */
const pathFrom = (file: string, folder: string): string =>
  relative(path.dirname(file), folder).replace(/^(?:\.\.(?:\/|$))+/, '');

/** The names given by the scripts and Terragrunt units under a module, and by those near it that name its folder. */
export const namesInScripts = memoize((module: Module): string[] =>
  filesAround(module).flatMap((file) => {
    const isUnit = isUnitFile(file);
    const text = isUnit || SCRIPT.test(path.basename(file)) ? textOf(module.workspace, file) : '';
    const names = Array.from(text.matchAll(isUnit ? INPUT : OPTION), ([, name]) => name!);
    return names.length && text.replace(/[\\/]+/g, '/').includes(pathFrom(file, module.folder)) ? names : [];
  }),
);
