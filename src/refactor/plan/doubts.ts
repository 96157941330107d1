import { blockAddress, instanceKeys, modulePrefix } from '../../flow/address.ts';
import { append, groupBy } from '../../flow/lists.ts';
import { factsOf } from './facts.ts';
import { type Link, linkHeld } from './links.ts';
import { type PlanObject, type PlanObjects, pendingArguments, referencesOf } from './objects.ts';
import type { Pairing } from './pair.ts';

/** The module instance and key, which a group of resources changes together. */
const placeOf = ({ address }: PlanObject): string => `${modulePrefix(address.modules)}[${address.key ?? ''}]`;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}

/** The parts of a template or a document that could be an id. */
const wordsOf = (text: string): string[] =>
  [/[\w.:/@-]*\w/g, /[\w-]+/g, /[a-z\d]+/gi].flatMap((word) => text.match(word) ?? []);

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

  /** The ids, and the like, that look new in the plan only because their objects move or are replaced. */
  const renewed = new Map<string, PlanObject[]>();
  for (const object of objects.created) {
    const former = pairing.formerOf(object);
    if (!former) continue;
    for (const name in object.unknown) {
      if (referencesOf(object, name).length === 0)
        for (const value of stringsIn(former.values[name])) append(renewed, value, former);
    }
  }

  /** An argument that is unknown although it held none of those: it takes something new, through a local or a module. */
  function takesSomethingNew(object: PlanObject, former: PlanObject, links: Link[]): boolean {
    return pendingArguments(object).some((name) => {
      // Without references it is a function such as timestamp(), which is new in every plan.
      if (referencesOf(object, name).length === 0 || links.some(({ attribute }) => attribute === name)) return false;
      const held = stringsIn(former.values[name]);
      return !held.some((value) =>
        [value, ...wordsOf(value)].some((word) => renewed.get(word)?.some((holder) => holder !== former)),
      );
    });
  }

  return (object, former) => {
    const links = pairing.links.get(object)!;
    for (const link of links) {
      const parent = pairing.formerOf(link.target);
      if (!parent || !linkHeld(former, link, parent)) return true;
    }
    if (neighboursDiffer(object, former) || takesSomethingNew(object, former, links)) return true;
    if (links.some(({ target }) => pairing.pairs.has(target))) return false;
    const [from, to] = [instanceKeys(former.address), instanceKeys(object.address)];
    if (from !== to && from.includes('"') && to.includes('"')) return !standsOut(object);
    return object.facts.known.size === 0 && object.address.name !== former.address.name;
  };
}
