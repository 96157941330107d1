import { oneLine } from '../../provider/values/format.ts';
import type { Call } from '../calls/call.ts';
import { instancesFor, isDoubtful, stateOf } from './matching.ts';

/** Replaces the instance key at the end of an address, if it has one. */
export const withKey = (address: string, key: string): string => address.replace(/\[[^\]]*\]$/, key);

/** Names the resource of a call as closely as is known. */
export function resourceOf(call: Call): string {
  const instances = instancesFor(call);
  const keyed = new Set(instances.map(({ address }) => address));
  const addresses = [...(keyed.size > 1 ? new Set([...keyed].map((address) => withKey(address, '[*]'))) : keyed)];
  const named = addresses.slice(0, 3).join(' or ') + (addresses.length > 3 ? ` or ${addresses.length - 3} more` : '');
  const type = call.question.typeName ?? call.origin.provider.name;
  if (!isDoubtful(call)) return named || type;
  const id = stateOf(call)?.get('id');
  return type + (id ? ` with id ${oneLine(id)}` : '') + (named && ` (perhaps ${named})`);
}
