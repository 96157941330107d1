import { blockAddress, formatAddress } from '../../flow/address.ts';
import { carries } from '../../flow/arguments.ts';
import { groupBy } from '../../flow/lists.ts';
import type { Origin } from '../../flow/tracer.ts';
import { memoize } from '../../module/memoize.ts';
import type { Evidence, ToleratedProblem } from '../evidence.ts';
import type { Problem } from '../problem.ts';

/** A tolerated change upstream, and the way by which it reaches the resource that Terraform blames. */
export interface Lead {
  change: ToleratedProblem;
  origin?: Origin;
}

const scalarsIn = (value: string): string[] =>
  [...value.matchAll(/"((?:[^"\\]|\\.)*)"|[\w.-]+/g)].map(([whole, text]) => text ?? whole);
export const areEqual = (change: Problem, blamed: Problem): boolean =>
  change.was !== undefined && change.was === blamed.was && change.now === blamed.now;

/** The scalars that left a value, and those that entered it. */
function difference({ was, now }: Problem): { left: string[]; entered: string[] } {
  if (was === undefined || now === undefined) return { left: [], entered: [] };
  const only = (these: string, those: string): string[] => {
    const kept = new Set(['null', '', ...scalarsIn(those)]);
    return scalarsIn(these).filter((value) => !kept.has(value));
  };
  return { left: only(was, now), entered: only(now, was) };
}

/** Whether a scalar occurs as often before as after. */
const stays = (value: string, { was = '', now = '' }: Problem): boolean =>
  was.split(value).length === now.split(value).length;

/** Whether what left and entered the upstream value also left and entered the blamed one. */
export function showsIn(change: Problem, blamed: Problem): boolean {
  if (areEqual(change, blamed)) return true;
  const { left, entered } = difference(change);
  // Of a set, Terraform shows only the planned element.
  if (blamed.was === undefined) return left.length > 0 && left.every((value) => blamed.text.includes(value));
  return (
    left.every((value) => blamed.was!.includes(value)) &&
    entered.every((value) => blamed.now!.includes(value)) &&
    [...left, ...entered].some((value) => !stays(value, blamed))
  );
}

/** Whether the upstream value is plain to see in the blamed one, in a part that did not change. */
export function isUnchangedIn(change: Problem, blamed: Problem): boolean {
  const { left, entered } = difference(change);
  return [...left, ...entered].some((value) => value.length > 2 && blamed.was?.includes(value) && stays(value, blamed));
}

/** Of the changes that can reach the blamed value, those that the values do not rule out. */
function weigh(leads: Lead[], blamed: Problem, isConfigured: boolean): Lead[] {
  for (const test of [areEqual, showsIn]) {
    const matching = leads.filter(({ change }) => test(change, blamed));
    if (matching.length > 0) return matching;
  }
  // The values differ. That is no objection if something rewrote them on the way, or the blamed provider did.
  const surelyArrives = ({ change, origin }: Lead): boolean =>
    !origin!.alternative && formatAddress(origin!.address) === change.resource;
  const isComparable = ({ change, origin }: Lead): boolean =>
    !origin!.transformed && change.was !== undefined && blamed.was !== undefined;
  return isConfigured ? leads.filter((lead) => surelyArrives(lead) || !isComparable(lead)) : [];
}

const valuesOf = ({ was, now }: Problem): string => `${was}\n${now}`;

/** Only a change during apply comes between a plan and the final plan. */
const changesIn = memoize(({ warnings }: Evidence) => {
  const all = [...warnings.values()]
    .flatMap(({ problems }) => [...problems.values()])
    .filter(({ phase, isCut, attribute }) => phase === 'apply' && (!isCut || attribute));
  return {
    all,
    byValues: groupBy(all, valuesOf),
    byInstance: groupBy(all, ({ resource }) => resource),
    byBlock: groupBy(all, ({ address }) => blockAddress(address)),
  };
});

/** The changes that reach the blamed value from its origins, and fit it best. */
export function leadsThrough(
  origins: Origin[],
  resource: string,
  blamed: Problem,
  isConfigured: boolean,
  evidence: Evidence,
): Lead[] {
  const { byValues, byInstance, byBlock } = changesIn(evidence);
  const reaching = (candidates: (origin: Origin) => ToleratedProblem[] | undefined): Lead[] =>
    origins.flatMap((origin) =>
      (candidates(origin) ?? [])
        .filter((change) => change.resource !== resource && carries(origin, change.address, change.path))
        .map((change) => ({ change, origin })),
    );
  // The narrow lists spare thousands of instances a comparison of each with each.
  const exact = (origin: Origin): ToleratedProblem[] | undefined => byInstance.get(formatAddress(origin.address));
  const equal = reaching((origin) => exact(origin) ?? byValues.get(valuesOf(blamed))).filter(({ change }) =>
    areEqual(change, blamed),
  );
  if (equal.length > 0) return equal;
  return weigh(
    reaching((origin) => exact(origin) ?? byBlock.get(blockAddress(origin.address))),
    blamed,
    isConfigured,
  );
}

/** Where the configuration shows no path: the changes whose values show in the blamed one. */
export function leadsByValue(resource: string, blamed: Problem, evidence: Evidence): Lead[] {
  const { all, byValues } = changesIn(evidence);
  const fits = (change: ToleratedProblem): boolean => change.resource !== resource && showsIn(change, blamed);
  const equal = byValues.get(valuesOf(blamed))?.filter(fits) ?? [];
  return (equal.length > 0 ? equal : all.filter(fits)).map((change) => ({ change }));
}
