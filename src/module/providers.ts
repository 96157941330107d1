import type { Block, Expression } from '../hcl/syntax.ts';
import { attributeOf, constantString, dottedNames } from '../hcl/tree.ts';
import type { Module } from './module.ts';
import type { ConfigFile } from './workspace.ts';

export interface Placed {
  file: ConfigFile;
  block: Block;
}

export const blocksOfType = (module: Module, type: string): Placed[] =>
  module.files.flatMap((file) => file.blocks.filter((block) => block.type === type).map((block) => ({ file, block })));

export const requirementBlocks = (module: Module): Placed[] =>
  blocksOfType(module, 'terraform').flatMap(({ file, block }) =>
    block.blocks.filter(({ type }) => type === 'required_providers').map((inner) => ({ file, block: inner })),
  );

export const settingIn = (requirement: Expression, name: 'source' | 'version'): Expression | undefined =>
  requirement.kind === 'object' ? requirement.items.find(({ key }) => constantString(key) === name)?.value : undefined;

/** The source of each local provider name that `required_providers` lists. A name alone means `hashicorp/NAME`. */
export function requiredProviders(module: Module): Map<string, string> {
  const requirements = requirementBlocks(module).flatMap(({ block }) => block.attributes);
  return new Map(requirements.map(({ name, value }) => [name, constantString(settingIn(value, 'source')) ?? name]));
}

/** The local name of the provider that a `provider`, `resource`, `data` or `ephemeral` block belongs to. */
export function localProviderName(block: Block): string {
  const label = block.labels[0]?.name ?? '';
  if (block.type === 'provider') return label;
  let chosen = attributeOf(block, 'provider')?.value;
  if (chosen?.kind === 'index') chosen = chosen.target; // OpenTofu's provider for_each
  const reference = chosen && (dottedNames(chosen)?.[0] ?? constantString(chosen)?.split('.')[0]);
  return reference ?? label.replace(/_.*/, '');
}
