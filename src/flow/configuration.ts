import type { Span } from '../hcl/syntax.ts';
import { callTree } from '../module/call-tree.ts';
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
  private installed?: Map<string, Module>;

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
    this.installed ??= new Map(callTree(this.root.module).modules.map(({ key, module }) => [key, module]));
    return this.installed.get(steps.map(({ name }) => name).join('.'));
  }
}

function isRecursive({ module, caller }: ModuleInstance): boolean {
  for (; caller; caller = caller.instance.caller) if (caller.instance.module === module) return true;
  return false;
}
