import path from 'node:path';
import type { FileUse } from '../../module/evaluation/observer.ts';
import { isVariablesFile, isConfigName, type Module } from '../../module/module.ts';
import { survey } from '../../module/survey.ts';
import type { ConfigFile } from '../../module/workspace.ts';

export const isTestFile = (name: string): boolean => /\.(?:tf|tofu)test\.hcl$/.test(name);

/** The module's own files (a .tf that a .tofu hides too), its tests, and variable files in folders such as env/. */
export function filesOf(module: Module, folder = module.folder, depth = 0): ConfigFile[] {
  const entries = module.workspace.list(folder);
  if (depth > 0 && entries.some(({ name }) => isConfigName(name))) return [];
  return entries.flatMap(({ name, isFolder }) => {
    const file = path.join(folder, name);
    if (isFolder) return depth < 3 && !/^\.|^node_modules$/.test(name) ? filesOf(module, file, depth + 1) : [];
    return isConfigName(name) || isVariablesFile(name) || isTestFile(name) ? (module.workspace.config(file) ?? []) : [];
  });
}

/** The calls of a module that render a template file. */
export const rendersIn = (module: Module): FileUse[] =>
  survey(module).files.flatMap(({ use }) => (use.path && use.render?.parsed ? use : []));
