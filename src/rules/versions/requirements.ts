import path from 'node:path';
import type { Attribute } from '../../hcl/syntax.ts';
import { attributeOf, constantString } from '../../hcl/tree.ts';
import type { Module } from '../../module/module.ts';
import { blocksOfType, localProviderName, requirementBlocks, settingIn, type Placed } from '../../module/providers.ts';
import type { ConfigFile } from '../../module/workspace.ts';

/** A provider that a module names. */
export interface Provider {
  name: string;
  source?: string;
  constrained: boolean;
  /** Its entry in `required_providers`. */
  entry?: { file: ConfigFile; attribute: Attribute };
  /** The first block that uses it. */
  use?: Placed;
}

export function providersOf(module: Module): Provider[] {
  const providers = new Map<string, Provider>();
  for (const { file, block } of requirementBlocks(module)) {
    for (const attribute of block.attributes) {
      const { name, value } = attribute;
      const constrained = value.kind !== 'object' || !!settingIn(value, 'version');
      providers.set(name, {
        name,
        source: constantString(settingIn(value, 'source')),
        constrained,
        entry: { file, attribute },
      });
    }
  }
  for (const use of [...blocksOfType(module, 'provider'), ...module.resources.values()]) {
    const { block } = use;
    const name = localProviderName(block);
    if (!name || name === 'terraform') continue;
    const provider = providers.get(name) ?? { name, constrained: false };
    provider.use ??= use;
    provider.constrained ||= block.type === 'provider' && !!attributeOf(block, 'version');
    providers.set(name, provider);
  }
  return [...providers.values()];
}

const lockFileOf = (module: Module): ConfigFile | undefined =>
  module.workspace.list(module.folder).some(({ name }) => name === '.terraform.lock.hcl')
    ? module.workspace.config(path.join(module.folder, '.terraform.lock.hcl'))
    : undefined;

/** The provider's source, without a default registry's host, and its version, as the lock file has them. */
export function locked(module: Module, { name, source }: Provider): { source: string; version: string } | undefined {
  const short = (address: string): string =>
    address.toLowerCase().replace(/^registry\.(?:terraform\.io|opentofu\.org)\//, '');
  const wanted = short(source?.includes('/') ? source : `hashicorp/${source ?? name}`);
  const block = lockFileOf(module)?.blocks.find(({ labels }) => short(labels[0]?.name ?? '') === wanted);
  const version = block && constantString(attributeOf(block, 'version')?.value);
  return version && /^\d+\.\d+\.[\w.+-]+$/.test(version) ? { source: wanted, version } : undefined;
}

/** Only a root module has these. */
export function isRoot(module: Module): boolean {
  const hasBackend = blocksOfType(module, 'terraform').some(({ block }) =>
    block.blocks.some(({ type }) => type === 'backend' || type === 'cloud'),
  );
  const configuresProvider =
    blocksOfType(module, 'provider').length > 0 && !/[/\\]modules[/\\][^/\\]+$/.test(module.folder);
  return hasBackend || configuresProvider || !!lockFileOf(module) || module.autoVariableFiles.length > 0;
}
