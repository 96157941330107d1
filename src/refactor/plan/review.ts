import { modulePrefix } from '../../flow/address.ts';
import { groupBy } from '../../flow/lists.ts';
import type { Move } from '../moved-blocks.ts';
import { signature } from './facts.ts';
import { objectsOf, pendingPlaces, type PlanObject, referencesOf } from './objects.ts';
import { Pairing } from './pair.ts';
import type { Plan } from './read.ts';

/** Two objects that claim one real-world name. It has `destroyed` or `alsoCreated`, and no `value` if that is sensitive. */
export interface Collision {
  destroyed?: string;
  created: string;
  alsoCreated?: string;
  attribute: string;
  value?: string;
}

export interface PlanReview {
  moves: Move[];
  collisions: Collision[];
  /** Destroys left without a pair, although the plan creates objects of their type. */
  unpaired: string[];
  /** Renames, unless the old object belongs to this other provider block. */
  unsure: (Move & { provider: string })[];
}

export function reviewPlan(plan: Plan): PlanReview {
  const objects = objectsOf(plan);
  const pairing = new Pairing(objects);
  const { created, destroyed } = objects;
  const secrets = new Set(
    [...created, ...destroyed].filter(({ claim }) => claim?.sensitive).map(({ claim }) => claim!.value),
  );
  const name = ({ claim }: PlanObject): Pick<Collision, 'attribute' | 'value'> => ({
    attribute: claim!.attribute,
    ...(secrets.has(claim!.value) ? {} : { value: claim!.value }),
  });

  const collisions: Collision[] = [];
  for (const object of created) {
    // A pair shows one place, also where the plan does not say what the parent is.
    const former = pairing.pairs.get(object);
    const [holder = object.claim && former?.claim?.value === object.claim.value ? former : undefined] =
      pairing.namesakes(object);
    // Terraform orders the two halves of one replacement, so only create_before_destroy can clash.
    if (holder && (holder.id !== object.id || object.actions === 'create,delete')) {
      collisions.push({ destroyed: holder.id, created: object.id, ...name(object) });
    }
  }
  for (const [first, ...others] of groupBy(
    created.filter(({ claim }) => claim),
    wholeClaim,
  ).values()) {
    for (const other of others) collisions.push({ created: first!.id, alsoCreated: other.id, ...name(other) });
  }

  const moved = new Set([...pairing.pairs.values(), ...pairing.strays.map(({ former }) => former)]);
  const openTypes = new Set(
    created
      .filter((object) => object.actions === 'create' && !pairing.pairs.has(object))
      .map(({ address }) => address.type),
  );
  return {
    moves: created.flatMap((object) =>
      pairing.pairs.has(object) ? [{ from: pairing.pairs.get(object)!.id, to: object.id }] : [],
    ),
    collisions,
    unsure: pairing.strays.map(({ object, former, block }) => ({ from: former.id, to: object.id, provider: block })),
    unpaired: destroyed
      .filter((object) => object.actions === 'delete' && !moved.has(object) && openTypes.has(object.address.type))
      .map(({ id }) => id),
  };
}

/** Equal for two creates only if they take the same name in the same place, through the same provider block. */
function wholeClaim(object: PlanObject): string {
  const places = pendingPlaces(object).map((attribute) => {
    const references = referencesOf(object, attribute);
    const isFixed =
      references.length > 0 && !references.some((reference) => /^(each|count|var|local)\./.test(reference));
    return isFixed ? modulePrefix(object.address.modules) + references.join() : object.id;
  });
  return [object.provider, object.configuration?.provider_config_key, signature(object.claim!.facts), ...places].join(
    '\n',
  );
}
