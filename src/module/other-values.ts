import path from 'node:path';
import { attributeOf } from '../hcl/tree.ts';
import { memoize } from './memoize.ts';
import { isConfigName, isVariablesFile, type Declaration, type Module } from './module.ts';
import type { ConfigFile, Workspace } from './workspace.ts';

/** Enough for `env/prod/terraform.tfvars` below a module, and for the caller of `modules/group/name` above it. */
const LEVELS = 3;

function variableFilesIn(workspace: Workspace, folder: string, level: number): ConfigFile[] {
  const entries = workspace.list(folder);
  if (level > LEVELS || (level && entries.some(({ name }) => isConfigName(name)))) return [];
  return entries.flatMap(({ name, isFolder }) => {
    const inner = path.join(folder, name);
    if (isFolder) return name.startsWith('.') ? [] : variableFilesIn(workspace, inner, level + 1);
    return (isVariablesFile(name) && workspace.config(inner)) || [];
  });
}

const nearby = memoize((module: Module): { files: ConfigFile[]; calls: Declaration[] } => {
  const { workspace, folder } = module;
  const above = Array.from({ length: LEVELS }, (_, i) => workspace.module(path.join(folder, '../'.repeat(i), '..')));
  return {
    files: variableFilesIn(workspace, folder, 0),
    calls: above.flatMap((parent) => [...parent.calls.values()].filter((call) => parent.called(call) === module)),
  };
});

/** Whether a variable file under the module, or every caller just above it, replaces a variable's default. */
export function isSetElsewhere(module: Module, name: string): boolean {
  const { files, calls } = nearby(module);
  return (
    files.some((file) => attributeOf(file, name)) ||
    (calls.length > 0 && calls.every(({ block }) => attributeOf(block, name)))
  );
}
