import path from 'node:path';
import type { Attribute, Block, Expression } from '../../hcl/syntax.ts';
import { attributeOf, constantString, dottedNames } from '../../hcl/tree.ts';
import type { Module } from '../../module/module.ts';
import type { ConfigFile } from '../../module/workspace.ts';

export interface Placed {
  file: ConfigFile;
  block: Block;
}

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

export const blocksOfType = (module: Module, type: string): Placed[] =>
  module.files.flatMap((file) => file.blocks.filter((block) => block.type === type).map((block) => ({ file, block })));

export const requirementBlocks = (module: Module): Placed[] =>
  blocksOfType(module, 'terraform').flatMap(({ file, block }) =>
    block.blocks.filter(({ type }) => type === 'required_providers').map((inner) => ({ file, block: inner })),
  );

const member = (node: Expression, name: string): Expression | undefined =>
  node.kind === 'object' ? node.items.find(({ key }) => constantString(key) === name)?.value : undefined;

export function providersOf(module: Module): Provider[] {
  const providers = new Map<string, Provider>();
  for (const { file, block } of requirementBlocks(module)) {
    for (const attribute of block.attributes) {
      const { name, value } = attribute;
      const constrained = value.kind !== 'object' || !!member(value, 'version');
      providers.set(name, {
        name,
        source: constantString(member(value, 'source')),
        constrained,
        entry: { file, attribute },
      });
    }
  }
  for (const use of [...blocksOfType(module, 'provider'), ...module.resources.values()]) {
    const { block } = use;
    const chosen = block.type === 'provider' ? undefined : attributeOf(block, 'provider');
    const label = block.labels[0]?.name;
    const name = chosen ? dottedNames(chosen.value)?.[0] : block.type === 'provider' ? label : label?.split('_')[0];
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
