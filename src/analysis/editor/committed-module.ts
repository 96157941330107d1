import path from 'node:path';
import type { Module } from '../../module/module.ts';
import { Workspace } from '../../module/workspace.ts';
import { missingMoves, statefulIn } from '../../refactor/missing-moved.ts';
import type { Finding } from '../../rules/finding.ts';
import { Budget } from '../budget.ts';
import { decode, missing } from '../disk.ts';

/** Finds what a module has renamed since it had these files. Their syntax trees are kept only once a block has gone. */
export function renamesSince(folder: string, files: Map<string, Buffer>): (module: Module) => Finding[] {
  const addresses = [...statefulIn(moduleFrom(folder, files)).keys()];
  let before: Module | undefined;
  return (module) => {
    const now = statefulIn(module);
    return addresses.every((address) => now.has(address))
      ? []
      : missingMoves(module, (before ??= moduleFrom(folder, files)));
  };
}

function moduleFrom(folder: string, files: Map<string, Buffer>): Module {
  const entries = [...files.keys()].map((file) => ({ name: path.basename(file), isFolder: false }));
  const budget = new Budget();
  const workspace = new Workspace({
    read: (file) => (files.has(file) ? budget.admit(decode(file, files.get(file)!)) : missing),
    list: (other) => (other === folder ? entries : []),
  });
  return workspace.module(folder);
}
