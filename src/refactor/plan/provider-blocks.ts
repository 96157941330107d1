import { blockAddress } from '../../flow/address.ts';
import { groupBy } from '../../flow/lists.ts';
import { compareHomes, type Home, providerHome } from './homes.ts';
import type { PlanObject } from './objects.ts';
import type { ProviderConfiguration } from './read.ts';

export interface ProviderBlock {
  key: string;
  home: Home;
  /** The other blocks of its provider, with the resource types that each serves. */
  siblings: { key: string; home: Home; types?: Set<string> }[];
}

/** `used` has the types of each block's resources, and `residents` the homes of its objects that stay. */
export function providerBlocks(
  configurations: Record<string, ProviderConfiguration>,
  used: Map<string | undefined, Set<string>>,
  residents: Map<string | undefined, Home[]>,
): Map<string | undefined, ProviderBlock> {
  const blocks = new Map<string | undefined, ProviderBlock>();
  for (const group of groupBy(Object.entries(configurations), ([, { name }]) => name).values()) {
    const homes = group.map(([key, block]) => ({
      key,
      home: providerHome(block, residents.get(key) ?? []),
      types: used.get(key),
    }));
    // A lone block made every object, even those that it put in another account.
    if (homes.length === 1) homes[0]!.home = { region: providerHome(group[0]![1], []).region };
    // An entry with neither is only a requirement.
    const real = homes.filter(({ types }, index) => types ?? group[index]![1].alias ?? group[index]![1].expressions);
    for (const { key, home } of homes)
      blocks.set(key, { key, home, siblings: real.filter((other) => other.key !== key) });
  }
  return blocks;
}

/** Whether both hold the same identifier of another object, which would be of no use in another place. */
const shareParent = ({ values }: PlanObject, former: PlanObject): boolean =>
  Object.entries(values).some(([name, value]) => /_(?:id|arn)$/.test(name) && value && value === former.values[name]);

/**
 * A plan does not say through which block an object is destroyed. Gives another that it may well be, unless the old
 * object's identifiers show that it lives where the new one will. That is a block which no resource uses, since
 * Terraform needs it to destroy what it made, or one which serves the same type.
 */
export function likelyFormerBlock(object: PlanObject, former: PlanObject): string | undefined {
  const { providerBlock, home, address } = object;
  const isAtHome = compareHomes(home, former.home) === 'same';
  return providerBlock?.siblings.find((other) => {
    const isCandidate =
      !other.types ||
      (other.types.has(address.type) &&
        blockAddress(address) !== blockAddress(former.address) &&
        !shareParent(object, former));
    // The same region says little where the blocks differ by account.
    const isSettled = isAtHome && (Boolean(home.account && former.home.account) || !other.home.account);
    return isCandidate && compareHomes(other.home, former.home) !== 'different' && !isSettled;
  })?.key;
}
