import { instanceKeys } from '../../flow/address.ts';
import { groupBy } from '../../flow/lists.ts';
import { memoize } from '../../module/memoize.ts';
import { doubts } from './doubts.ts';
import { FactIndex } from './facts.ts';
import { formerValues, type Link, linkHeld, linksOf } from './links.ts';
import { farApart } from './names.ts';
import { type PlanObject, type PlanObjects, pendingArguments, pendingPlaces } from './objects.ts';
import { likelyFormerBlock } from './provider-blocks.ts';

/** Each round settles the objects that refer to those of the round before. */
const maxRounds = 12;
/** Up to this many candidates are compared one by one; more go through an index. */
const few = 50;

const typeOf = (object: PlanObject): string => `${object.provider} ${object.address.type}`;
const nobody: PlanObject[] = [];
const members = memoize((objects: PlanObject[]) => new Set(objects));

/** Decides which created objects are destroyed ones under a new address. */
export class Pairing {
  /** The destroyed object of each created one that has a pair. */
  readonly pairs = new Map<PlanObject, PlanObject>();
  /** Pairs that are held back, as the old object may belong to this other provider block. */
  readonly strays: { object: PlanObject; former: PlanObject; block: string }[] = [];
  private readonly taken = new Set<PlanObject>();
  readonly links = new Map<PlanObject, Link[]>();
  private readonly replaced: Map<string, PlanObject>;
  private readonly deletes: Map<string, PlanObject[]>;
  private readonly creates: PlanObject[];
  private readonly names: FactIndex<PlanObject>;
  private readonly holders = new Map<string, Map<unknown, PlanObject[]>>();

  constructor(objects: PlanObjects) {
    const { destroyed, created } = objects;
    const byId = new Map(created.map((object) => [object.id, object]));
    for (const object of created) this.links.set(object, linksOf(object, byId));
    this.replaced = new Map(destroyed.filter(({ id }) => byId.has(id)).map((object) => [object.id, object]));
    this.deletes = groupBy(
      destroyed.filter(({ actions }) => actions === 'delete'),
      typeOf,
    );
    this.creates = created.filter(({ actions }) => actions === 'create');
    this.names = new FactIndex(destroyed.flatMap((object) => (object.claim ? [[object, object.claim.facts]] : [])));

    const alike = this.alikeInValues();
    const byName = (object: PlanObject): PlanObject[] =>
      this.namesakes(object).filter((other) => other.actions === 'delete' && typeOf(other) === typeOf(object));
    // Two creates that claim one destroyed object's name: neither has the better right to it.
    const rivals = groupBy(this.creates, (object) => byName(object)[0]);
    for (const [former, group] of rivals) if (former && group.length > 1) this.taken.add(former);

    const byValues = (object: PlanObject): PlanObject[] => this.narrow(object, alike.get(object) ?? []);
    const named = new Set<PlanObject>();
    for (let round = 0, before = -1; round < maxRounds && this.pairs.size > before; round++) {
      before = this.pairs.size;
      for (const object of this.settle(byName)) named.add(object);
      this.settle(byValues);
      // One that waits for a value fits almost anything, and must not keep the object that it waits for from its pair.
      this.settle((object) => (this.isWaiting(object) ? nobody : byValues(object)));
      this.settle((object) => (object.facts.known.size === 0 ? nobody : byValues(object)));
      if (this.pairs.size > before) continue;
      this.settle(byValues, (object) => `${object.address.name} ${instanceKeys(object.address)}`);
      this.settle(byValues, (object) => instanceKeys(object.address) || object.id);
    }
    for (const [object, former] of this.pairs) {
      const block = likelyFormerBlock(object, former);
      if (block === undefined) continue;
      this.strays.push({ object, former, block });
      this.pairs.delete(object);
    }
    for (let round = 0, before = Infinity; round < maxRounds && this.pairs.size < before; round++) {
      before = this.pairs.size;
      const isDoubtful = doubts(objects, this);
      for (const [object, former] of this.pairs)
        if (!named.has(object) && isDoubtful(object, former)) this.pairs.delete(object);
    }
  }

  /** The one destroyed object that holds the name which this one will take. */
  namesakes(object: PlanObject): PlanObject[] {
    const { claim } = object;
    if (!claim) return [];
    const places = pendingPlaces(object);
    const links = this.links.get(object)!.filter(({ attribute }) => places.includes(attribute));
    // In a parent that is new, or that we cannot identify, every name is free.
    if (links.length < places.length || links.some(({ target }) => !this.pairs.has(target))) return [];
    const holders = this.narrow(object, this.names.agreeingWith(claim.facts), links);
    // A name that many objects held at once is not unique.
    if (holders.length > few) return [];
    const near = holders.filter((other) => !farApart(object, other));
    return near.length === 1 ? near : [];
  }

  private alikeInValues(): Map<PlanObject, PlanObject[]> {
    const alike = new Map<PlanObject, PlanObject[]>();
    for (const [type, creates] of groupBy(this.creates, typeOf)) {
      const index = new FactIndex((this.deletes.get(type) ?? []).map((object) => [object, object.facts]));
      for (const object of creates) alike.set(object, index.agreeingWith(object.facts));
    }
    return alike;
  }

  private isWaiting(object: PlanObject): boolean {
    const links = this.links.get(object)!;
    return pendingArguments(object).some(
      (name) => !links.some((link) => link.attribute === name && this.formerOf(link.target)),
    );
  }

  formerOf(target: PlanObject): PlanObject | undefined {
    return this.pairs.get(target) ?? this.replaced.get(target.id);
  }

  /** Keeps the candidates that pointed at the same objects. */
  private narrow(object: PlanObject, candidates: PlanObject[], links = this.links.get(object)!): PlanObject[] {
    for (const link of links) {
      const former = this.formerOf(link.target);
      if (!former) continue;
      if (candidates.length <= few) {
        candidates = candidates.filter((candidate) => linkHeld(candidate, link, former));
        continue;
      }
      const key = `${typeOf(object)} ${link.attribute}`;
      const holders =
        this.holders.get(key) ??
        groupBy(this.deletes.get(typeOf(object)) ?? [], (other) => other.values[link.attribute]);
      this.holders.set(key, holders);
      const found = formerValues(link, former).flatMap((value) => holders.get(value) ?? []);
      if (found.length > 0 && found.length <= few)
        candidates = [...new Set(found)].filter((other) => members(candidates).has(other));
    }
    return candidates;
  }

  /** Pairs each create that has one candidate, which no other create has. `tie` must be equal on both sides. */
  private settle(
    candidatesOf: (object: PlanObject) => PlanObject[],
    tie: (object: PlanObject) => string = () => '',
  ): PlanObject[] {
    const suitors = new Map<PlanObject, number>();
    const offers: [PlanObject, PlanObject][] = [];
    for (const [candidates, creates] of groupBy(
      this.creates.filter((object) => !this.pairs.has(object)),
      candidatesOf,
    )) {
      const free = groupBy(
        candidates.filter((candidate) => !this.taken.has(candidate)),
        tie,
      );
      for (const [key, group] of groupBy(creates, tie)) {
        const options = free.get(key) ?? [];
        for (const option of options) suitors.set(option, (suitors.get(option) ?? 0) + group.length);
        if (options.length === 1) offers.push([group[0]!, options[0]!]);
      }
    }
    const sure = offers.filter(([object, former]) => suitors.get(former) === 1 && !farApart(object, former));
    for (const [object, former] of sure) {
      this.pairs.set(object, former);
      this.taken.add(former);
    }
    return sure.map(([object]) => object);
  }
}
