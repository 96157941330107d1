import path from 'node:path';
import type { Declaration, Module } from './module.ts';

/** One place in a configuration where a module is used. */
export interface CalledModule {
  module: Module;
  /** Absent for the root. */
  caller?: { parent: CalledModule; call: Declaration };
  /** The names of the calls that lead here, joined by dots. */
  key: string;
}

export interface CallTree {
  modules: CalledModule[];
  /** No call leads to a module that `init` has yet to download. */
  complete: boolean;
}

/** Each module that `init` has installed, by key. */
export function installedModules(
  { workspace, folder }: Module,
  dataFolder = '.terraform',
): Map<string, { folder: string; version?: string }> {
  const manifest = workspace.read(path.resolve(folder, dataFolder, 'modules', 'modules.json'));
  try {
    const { Modules } = JSON.parse('text' in manifest ? manifest.text : '') as {
      Modules: { Key: string; Dir: string; Version?: string }[];
    };
    return new Map(
      Modules.map(({ Key, Dir, Version }) => [Key, { folder: path.resolve(folder, Dir), version: Version }]),
    );
  } catch {
    return new Map();
  }
}

/** A root module and all that it calls, local or installed. `dataFolder` is TF_DATA_DIR. */
export function callTree(root: Module, dataFolder?: string): CallTree {
  const installed = installedModules(root, dataFolder);
  const tree: CallTree = { modules: [{ module: root, key: '' }], complete: true };
  const isWithin = (place: CalledModule | undefined, module: Module): boolean =>
    !!place && (place.module === module || isWithin(place.caller?.parent, module));
  for (const parent of tree.modules) {
    for (const call of parent.module.calls.values()) {
      const key = parent.key ? `${parent.key}.${call.name}` : call.name;
      const folder = installed.get(key)?.folder;
      const module = parent.module.called(call) ?? (folder ? root.workspace.module(folder) : undefined);
      if (!module) tree.complete = false;
      else if (!isWithin(parent, module)) tree.modules.push({ module, caller: { parent, call }, key });
    }
  }
  return tree;
}
