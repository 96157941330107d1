import { type Address, blockAddress, modulePrefix, parseAddress } from '../../flow/address.ts';
import { append } from '../../flow/lists.ts';
import { type Facts, factsOf } from './facts.ts';
import { type Home, homeOf } from './homes.ts';
import { type Claim, claimOf } from './names.ts';
import { type ProviderBlock, providerBlocks } from './provider-blocks.ts';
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
  home: Home;
  /** Of a created object. */
  providerBlock?: ProviderBlock;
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
  const residents = new Map<string | undefined, Home[]>();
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
      home: homeOf(values),
    });
    if (change.actions.includes('delete'))
      objects.destroyed.push(object(change.before, undefined, change.before_sensitive));
    if (change.actions.includes('create')) {
      const created = object(change.after, change.after_unknown, change.after_sensitive);
      created.configuration = blocks.get(block);
      objects.created.push(created);
    } else if (!change.actions.includes('delete')) {
      append(objects.kept, block, change.before);
      // An object with a region of its own says nothing of its provider block's.
      const configuration = blocks.get(block);
      if (!configuration?.expressions?.region)
        append(residents, configuration?.provider_config_key, homeOf(change.before));
    }
  }
  const used = new Map<string | undefined, Set<string>>();
  for (const { address, provider_config_key: key } of blocks.values()) {
    // A data source keeps a block in use, but its type comes out as "data".
    used.set(key, (used.get(key) ?? new Set<string>()).add(address.split('.')[0]!));
  }
  const providers = providerBlocks(plan.configuration?.provider_config ?? {}, used, residents);
  for (const object of objects.created) {
    object.providerBlock = providers.get(object.configuration?.provider_config_key);
    object.home = object.providerBlock?.home ?? {};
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
export function referencesOf(object: PlanObject, attribute: string): string[] {
  // A nested block may have an argument of this name.
  const references = object.configuration?.expressions?.[attribute]?.references;
  return Array.isArray(references) ? references.filter((reference) => typeof reference === 'string') : [];
}

/** The parts of a name's scope that the configuration sets to something known only after apply. */
export const pendingPlaces = (object: PlanObject): string[] =>
  (object.claim?.scope ?? []).filter(
    (name) =>
      object.unknown[name] === true &&
      (object.configuration ? referencesOf(object, name).length > 0 : name.endsWith('_id') && name !== 'owner_id'),
  );

const holdsMark = (marks: unknown): boolean =>
  marks === true || (typeof marks === 'object' && marks !== null && Object.values(marks).some(holdsMark));

/** The arguments that the configuration sets to something of which a part is known only after apply. */
export const pendingArguments = (object: PlanObject): string[] =>
  Object.keys(object.unknown).filter(
    (name) => holdsMark(object.unknown[name]) && isRecord(object.configuration?.expressions?.[name]),
  );
