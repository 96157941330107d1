import { formatAddress, leadingAddress } from '../../flow/address.ts';
import { type PlanObject, referencesOf } from './objects.ts';

/** An argument that is unknown because it takes an attribute of another object that the plan creates. */
export interface Link {
  attribute: string;
  target: PlanObject;
  /** Absent where the plan does not record which attribute it takes. */
  targetAttribute?: string;
}

export function linksOf(object: PlanObject, created: Map<string, PlanObject>): Link[] {
  const links: Link[] = [];
  for (const attribute in object.configuration?.expressions) {
    if (object.unknown[attribute] !== true) continue;
    const references = referencesOf(object, attribute);
    // Each reference is followed by its own prefixes. With anything more, one target would be a guess.
    const [first = '', ...others] = references;
    const rest = others.filter((reference) => !first.startsWith(reference));
    const byOwnKey = rest.length === 1 && (rest[0] === 'each.key' || rest[0] === 'count.index');
    const found = leadingAddress(first);
    if (!found || found.address.modules.length > 0 || (rest.length > 0 && !byOwnKey)) continue;
    const key = found.address.key ?? (byOwnKey ? object.address.key : undefined);
    const target = created.get(formatAddress({ ...found.address, modules: object.address.modules, key }));
    if (target) links.push({ attribute, target, targetAttribute: /^\.([\w-]+)$/.exec(first.slice(found.length))?.[1] });
  }
  return links;
}

/** What the argument held before, if the link's target is `former` under a new address. */
export function formerValues(link: Link, former: PlanObject): string[] {
  const values = link.targetAttribute ? [former.values[link.targetAttribute]] : Object.values(former.values);
  return values.filter((value): value is string => typeof value === 'string' && value !== '');
}

/** Whether `existing` pointed at `former`, as the link points at its target. */
export function linkHeld(existing: PlanObject, link: Link, former: PlanObject): boolean {
  const held = existing.values[link.attribute];
  const values = formerValues(link, former);
  if (!link.targetAttribute) return [held].flat().some((value) => values.includes(value as string));
  // The argument may be a list or a template around the reference. Only strings can be compared so.
  return values.every((value) => JSON.stringify(held ?? '').includes(JSON.stringify(value).slice(1, -1)));
}
