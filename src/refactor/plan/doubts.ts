import { blockAddress, instanceKeys, modulePrefix } from '../../flow/address.ts';
import { groupBy } from '../../flow/lists.ts';
import { factsOf } from './facts.ts';
import { linkHeld } from './links.ts';
import type { PlanObject, PlanObjects } from './objects.ts';
import type { Pairing } from './pair.ts';

/** The module instance and key, which a group of resources changes together. */
const placeOf = ({ address }: PlanObject): string => `${modulePrefix(address.modules)}[${address.key ?? ''}]`;

function namedBlocksByPlace(objects: PlanObject[]): Map<string, Set<string>> {
  const places = groupBy(
    objects.filter(({ claim }) => claim),
    placeOf,
  );
  const blocks = (group: PlanObject[]): Set<string> =>
    new Set(group.map(({ address }) => `${address.type}.${address.name}`));
  return new Map([...places].map(([place, group]) => [place, blocks(group)]));
}

/** Tests a pair that rests on equal values alone. That is weak evidence: one user's password is like another's. */
export function doubts(objects: PlanObjects, pairing: Pairing): (object: PlanObject, former: PlanObject) => boolean {
  const moved = new Set(pairing.pairs.values());
  const leaving = namedBlocksByPlace(objects.destroyed.filter((object) => !moved.has(object)));
  const arriving = namedBlocksByPlace(objects.created.filter((object) => !pairing.pairs.has(object)));
  const keptFacts = new Map<string, Set<string>>();

  /** The named objects beside it changed their names: this is another tenant or environment. */
  function neighboursDiffer(object: PlanObject, former: PlanObject): boolean {
    const [from, to] = [placeOf(former), placeOf(object)];
    const others = arriving.get(to);
    if (from === to || !others) return false;
    return [...(leaving.get(from) ?? [])].some((block) => others.has(block));
  }

  /** Whether it has a string that the instances which stay in its block do not. */
  function standsOut({ address, values, facts }: PlanObject): boolean {
    if (/^(random|tls)_/.test(address.type) && !values.keepers) return false;
    const block = blockAddress(address);
    const kept = objects.kept.get(block) ?? [];
    const common = keptFacts.get(block) ?? new Set(kept.flatMap((other) => [...factsOf(other).known.keys()]));
    keptFacts.set(block, common);
    return [...facts.known.keys()].some((fact) => fact.endsWith('"') && !common.has(fact));
  }

  return (object, former) => {
    const links = pairing.links.get(object)!;
    for (const link of links) {
      const parent = pairing.formerOf(link.target);
      if (!parent || !linkHeld(former, link, parent)) return true;
    }
    if (neighboursDiffer(object, former)) return true;
    if (links.some(({ target }) => pairing.pairs.has(target))) return false;
    const [from, to] = [instanceKeys(former.address), instanceKeys(object.address)];
    if (from !== to && from.includes('"') && to.includes('"')) return !standsOut(object);
    return object.facts.known.size === 0 && object.address.name !== former.address.name;
  };
}
