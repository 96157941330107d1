import type { Block, Expression } from '../hcl/syntax.ts';
import { attributeOf, constantString, dottedNames } from '../hcl/tree.ts';
import type { Module } from './module.ts';

function sourceIn(requirement: Expression): string | undefined {
  if (requirement.kind !== 'object') return undefined;
  return constantString(requirement.items.find(({ key }) => constantString(key) === 'source')?.value);
}

/** The source of each local provider name that `required_providers` lists. A name alone means `hashicorp/NAME`. */
export function requiredProviders(module: Module): Map<string, string> {
  const requirements = module.files
    .flatMap((file) => file.blocks.filter(({ type }) => type === 'terraform'))
    .flatMap((terraform) => terraform.blocks.filter(({ type }) => type === 'required_providers'))
    .flatMap((block) => block.attributes);
  return new Map(requirements.map(({ name, value }) => [name, sourceIn(value) ?? name]));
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
