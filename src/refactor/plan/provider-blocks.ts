import { groupBy } from '../../flow/lists.ts';
import { compareHomes, type Home, providerHome } from './homes.ts';
import type { PlanObject } from './objects.ts';
import type { ProviderConfiguration } from './read.ts';

export interface ProviderBlock {
  key: string;
  home: Home;
  /** The other blocks of its provider that no resource uses. Terraform needs such a block to destroy what it made. */
  idleSiblings: { key: string; home: Home }[];
}

/** `used` has the keys that the configuration's resources name, and `residents` the homes of the objects that stay. */
export function providerBlocks(
  configurations: Record<string, ProviderConfiguration>,
  used: Set<string | undefined>,
  residents: Map<string | undefined, Home[]>,
): Map<string | undefined, ProviderBlock> {
  const blocks = new Map<string | undefined, ProviderBlock>();
  for (const group of groupBy(Object.entries(configurations), ([, { name }]) => name).values()) {
    const homes = group.map(([key, block]) => ({ key, home: providerHome(block, residents.get(key) ?? []) }));
    // A lone block made every object, even those that it put in another account.
    if (homes.length === 1) homes[0]!.home = { region: providerHome(group[0]![1], []).region };
    // An entry with neither is only a requirement.
    const idle = homes.filter(
      ({ key }, index) => !used.has(key) && (group[index]![1].alias ?? group[index]![1].expressions),
    );
    for (const { key, home } of homes) blocks.set(key, { key, home, idleSiblings: idle });
  }
  return blocks;
}

/**
 * A plan does not say through which block an object is destroyed. Gives an idle one that it may well be, unless the
 * old object's identifiers show that it lives where the new one will.
 */
export function likelyFormerBlock({ providerBlock, home }: PlanObject, former: PlanObject): string | undefined {
  const isAtHome = compareHomes(home, former.home) === 'same';
  return providerBlock?.idleSiblings.find((other) => {
    const fit = compareHomes(other.home, former.home);
    // The same region says little where the blocks differ by account.
    const isSettled = isAtHome && (Boolean(home.account && former.home.account) || !other.home.account);
    return fit !== 'different' && !isSettled;
  })?.key;
}
