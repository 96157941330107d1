import { type Address, blockAddress, modulePrefix, parseAddress } from '../../flow/address.ts';
import { append } from '../../flow/lists.ts';
import { type Facts, factsOf } from './facts.ts';
import { type Claim, claimOf } from './names.ts';
import { isRecord, type ModuleConfiguration, type Plan, type ResourceConfiguration } from './read.ts';

/** A remote object that the plan destroys or creates. A replacement is one of each. */
export interface PlanObject {
  id: string;
  address: Address;
  provider: string;
  /** The actions on its address, such as `create` or `delete,create`. */
  actions: string;
  values: Record<string, unknown>;
  unknown: Record<string, unknown>;
  sensitive: unknown;
  facts: Facts;
  configuration?: ResourceConfiguration;
  claim?: Claim;
  /** The region that its provider block, or its ARN, gives. */
  region?: string;
}

export interface PlanObjects {
  destroyed: PlanObject[];
  created: PlanObject[];
  /** The values of the objects that stay, by the address of their block. */
  kept: Map<string, unknown[]>;
}

export function objectsOf(plan: Plan): PlanObjects {
  const blocks = new Map(configurations(plan.configuration?.root_module, ''));
  const objects: PlanObjects = { destroyed: [], created: [], kept: new Map() };
  for (const { address: id, provider_name: provider = '', deposed, change } of plan.resource_changes ?? []) {
    const address = parseAddress(id);
    if (address?.mode !== 'managed' || deposed) continue;
    const block = blockAddress(address);
    const object = (values: unknown, unknown: unknown, sensitive: unknown): PlanObject => ({
      id,
      address,
      provider,
      actions: change.actions.join(),
      values: isRecord(values) ? values : {},
      unknown: isRecord(unknown) ? unknown : {},
      sensitive,
      facts: factsOf(values, unknown),
    });
    if (change.actions.includes('delete')) {
      const destroyed = object(change.before, undefined, change.before_sensitive);
      const { arn } = destroyed.values;
      destroyed.region = typeof arn === 'string' ? arn.split(':')[3] : undefined;
      objects.destroyed.push(destroyed);
    }
    if (change.actions.includes('create')) {
      const created = object(change.after, change.after_unknown, change.after_sensitive);
      created.configuration = blocks.get(block);
      const settings = plan.configuration?.provider_config?.[created.configuration?.provider_config_key ?? ''];
      const region = settings?.expressions?.region?.constant_value;
      created.region = typeof region === 'string' ? region : undefined;
      objects.created.push(created);
    } else if (!change.actions.includes('delete')) {
      append(objects.kept, block, change.before);
    }
  }
  for (const object of [...objects.destroyed, ...objects.created]) object.claim = claimOf(object);
  return objects;
}

function* configurations(
  module: ModuleConfiguration | undefined,
  prefix: string,
): Generator<[string, ResourceConfiguration]> {
  for (const resource of module?.resources ?? []) yield [prefix + resource.address, resource];
  for (const [name, call] of Object.entries(module?.module_calls ?? {})) {
    yield* configurations(call.module, prefix + modulePrefix([{ name }]));
  }
}

/** What an argument's expression refers to. Empty for a constant, and for a value that the provider computes. */
export const referencesOf = (object: PlanObject, attribute: string): string[] =>
  object.configuration?.expressions?.[attribute]?.references ?? [];

/** The parts of a name's scope that the configuration sets to something known only after apply. */
export const pendingPlaces = (object: PlanObject): string[] =>
  (object.claim?.scope ?? []).filter(
    (name) =>
      object.unknown[name] === true &&
      (object.configuration ? referencesOf(object, name).length > 0 : name.endsWith('_id') && name !== 'owner_id'),
  );
