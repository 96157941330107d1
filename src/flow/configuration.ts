import path from 'node:path';
import type { Span } from '../hcl/syntax.ts';
import type { Location } from '../module/files.ts';
import type { Declaration, Module } from '../module/module.ts';
import { type Address, formatAddress, type Step } from './address.ts';

/** One instance of a module, or any instance where its call's key is not known. */
export interface ModuleInstance {
  module: Module;
  path: Step[];
  caller?: { instance: ModuleInstance; call: Declaration };
}

export interface ResourceInstance {
  instance: ModuleInstance;
  declaration: Declaration;
  key?: string;
}

export const locationIn = (file: { path: string }, { start, end }: Span): Location => ({ file: file.path, start, end });
export const headerOf = ({ file, block }: Declaration): Location => locationIn(file, block.header);

/** A root module and those that it calls, by the addresses that a log uses. */
export class Configuration {
  readonly root: ModuleInstance;
  private installed?: Map<string, string>;

  constructor(module: Module) {
    this.root = { module, path: [] };
  }

  child(instance: ModuleInstance, step: Step): ModuleInstance | undefined {
    const call = instance.module.calls.get(step.name);
    if (!call || instance.path.length > 32) return undefined;
    const steps = [...instance.path, step];
    const module = instance.module.called(call) ?? this.downloaded(steps);
    return module && { module, path: steps, caller: { instance, call } };
  }

  resource(address: Address): ResourceInstance | undefined {
    const instance = address.modules.reduce<ModuleInstance | undefined>(
      (parent, step) => parent && this.child(parent, step),
      this.root,
    );
    const declaration = instance?.module.resources.get(formatAddress({ ...address, modules: [], key: undefined }));
    return instance && declaration && { instance, declaration, key: address.key };
  }

  *instances(instance = this.root): Generator<ModuleInstance> {
    yield instance;
    for (const name of instance.module.calls.keys()) {
      const child = this.child(instance, { name });
      if (child && !isRecursive(child)) yield* this.instances(child);
    }
  }

  /** Where `init` put a module from a registry or a repository. */
  private downloaded(steps: Step[]): Module | undefined {
    const { workspace, folder } = this.root.module;
    this.installed ??= manifest(workspace.read(path.join(folder, '.terraform', 'modules', 'modules.json')));
    const found = this.installed.get(steps.map(({ name }) => name).join('.'));
    return found === undefined ? undefined : workspace.module(path.resolve(folder, found));
  }
}

function isRecursive({ module, caller }: ModuleInstance): boolean {
  for (; caller; caller = caller.instance.caller) if (caller.instance.module === module) return true;
  return false;
}

function manifest(source: object): Map<string, string> {
  try {
    const { Modules } = JSON.parse((source as { text: string }).text) as { Modules: { Key: string; Dir: string }[] };
    return new Map(Modules.map(({ Key, Dir }) => [Key, String(Dir)]));
  } catch {
    return new Map();
  }
}
