import type { CallTree } from '../module/call-tree.ts';
import { localProviderName, requiredProviders } from '../module/providers.ts';
import { formatAddress, parseAddress, type Address } from './address.ts';

export interface UsedProvider {
  address: Address;
  /** The resource and data source types that the configuration asks of it. */
  types: Set<string>;
}

export function usedProviders({ modules }: CallTree): UsedProvider[] {
  const used = new Map<string, UsedProvider>();
  for (const module of new Set(modules.map((called) => called.module))) {
    const sources = requiredProviders(module);
    const use = (localName: string): UsedProvider | undefined => {
      const address = parseAddress(sources.get(localName) ?? localName);
      if (!address || formatAddress(address) === 'hashicorp/terraform') return undefined; // Built in
      if (!used.has(formatAddress(address))) used.set(formatAddress(address), { address, types: new Set() });
      return used.get(formatAddress(address));
    };
    for (const name of sources.keys()) use(name);
    for (const block of module.files.flatMap((file) => file.blocks))
      if (block.type === 'provider') use(localProviderName(block));
    for (const { block } of module.resources.values())
      use(localProviderName(block))?.types.add(block.labels[0]?.name ?? '');
  }
  return [...used.values()];
}

/**
 * The address under which a configuration uses a provider: the one in its source, else a fork's (the same type in
 * another namespace), else one whose resource types it all serves. A guess between two is an error, since the calls
 * of the wrong one would carry its credentials.
 */
export async function matchAddress(
  own: Address[],
  used: UsedProvider[],
  servedTypes: () => Promise<Set<string>>,
): Promise<Address | undefined> {
  const exact = own.find((address) => used.some((each) => formatAddress(each.address) === formatAddress(address)));
  if (exact) return exact;
  let candidates = used.filter(({ address }) => own.some(({ type }) => type === address.type));
  if (candidates.length === 0 && used.some(({ types }) => types.size)) {
    const served = await servedTypes();
    candidates = used.filter(({ types }) => types.size && [...types].every((type) => served.has(type)));
  }
  if (candidates.length > 1) {
    const names = candidates.map(({ address }) => formatAddress(address)).join(' or ');
    throw new Error(
      `The provider could stand for ${names}. Set "address" in the launch configuration to the one meant.`,
    );
  }
  return candidates[0]?.address;
}
