import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isAddress } from '../../flow/address.ts';

/** The parts of `terraform show -json` that we read. */
export interface Plan {
  resource_changes?: ResourceChange[];
  configuration?: {
    provider_config?: Record<string, ProviderConfiguration>;
    root_module?: ModuleConfiguration;
  };
}

export interface ProviderConfiguration {
  name?: string;
  alias?: string;
  expressions?: Record<string, unknown>;
}

export interface ResourceChange {
  address: string;
  mode?: string;
  provider_name?: string;
  deposed?: string;
  change: {
    actions: string[];
    before?: unknown;
    after?: unknown;
    after_unknown?: unknown;
    before_sensitive?: unknown;
    after_sensitive?: unknown;
  };
}

export interface ModuleConfiguration {
  resources?: ResourceConfiguration[];
  module_calls?: Record<string, { module?: ModuleConfiguration }>;
}

export interface ResourceConfiguration {
  address: string;
  provider_config_key?: string;
  expressions?: Record<string, { references?: unknown } | null>;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const maxMegabytes = 500;
const maxDepth = 200;
const bothCommands = 'terraform plan -out=tfplan && terraform show -json tfplan > plan.json';

export function refuseSize(bytes: number, name: string): void {
  if (bytes > maxMegabytes << 20) throw new Error(`${name} is larger than ${maxMegabytes} MB.`);
}

/** `name` is the file's, for messages. None quotes the text, which holds secrets. */
export function readPlan(bytes: Uint8Array, name: string): Plan {
  refuseSize(bytes.length, name);
  const text = legacyHookDecode(bytes);
  if (text.startsWith('PK\x03\x04')) {
    throw new Error(`${name} is a binary plan. Convert it with: terraform show -json ${name} > plan.json`);
  }
  const plan = parse(text);
  const refuse = (what: string): Error => new Error(`${name} ${what}. Make a plan with: ${bothCommands}`);
  if (!isRecord(plan)) {
    if (text.includes('"@level"')) throw refuse('is the log that `plan -json` prints, not a plan');
    throw refuse(text.trim() === '' ? 'is empty' : 'is not the JSON of a plan, or is cut short');
  }
  if ('encrypted_data' in plan) throw refuse('is encrypted');
  if (!('resource_changes' in plan || 'planned_values' in plan)) {
    const isState = 'lineage' in plan || 'serial' in plan || 'values' in plan || 'format_version' in plan;
    throw refuse(isState ? 'holds a state, not a plan' : 'is JSON, but not a plan');
  }
  if (plan.errored === true) throw refuse('is from a plan that failed, so it lacks changes');
  if (isTooDeep([plan.resource_changes, plan.configuration]))
    throw new Error(`${name} is nested more than ${maxDepth} levels deep.`);
  if (!isConfiguration(plan.configuration)) throw refuse('has a configuration of an unknown form');
  const changes = plan.resource_changes ?? [];
  if (!Array.isArray(changes) || !changes.every(isChange)) throw refuse('has resource_changes of an unknown form');
  return plan;
}

function parse(text: string): unknown {
  // Wrappers (setup-terraform, Terragrunt) print lines of their own around the plan's one.
  for (const candidate of [text, /^\{"format_version".*/m.exec(text)?.[0] ?? '']) {
    try {
      return JSON.parse(candidate);
    } catch {
      // The parser's message quotes the input.
    }
  }
  return undefined;
}

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > maxDepth || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isAbsentOr = (value: unknown, test: (record: Record<string, unknown>) => boolean): boolean =>
  value === undefined || (isRecord(value) && test(value));

// An address is written into the configuration as it stands.
const isChange = (entry: unknown): boolean =>
  isRecord(entry) &&
  isText(entry.address) &&
  isAddress(entry.address) &&
  isText(entry.provider_name ?? '') &&
  isRecord(entry.change) &&
  Array.isArray(entry.change.actions) &&
  entry.change.actions.every(isText);

const isModule = (module: unknown): boolean =>
  isAbsentOr(
    module,
    ({ resources = [], module_calls }) =>
      Array.isArray(resources) &&
      resources.every(
        (resource) => isRecord(resource) && isText(resource.address) && isText(resource.provider_config_key ?? ''),
      ) &&
      isAbsentOr(module_calls, (calls) =>
        Object.values(calls).every((call) => isRecord(call) && isModule(call.module)),
      ),
  );

const isConfiguration = (configuration: unknown): boolean =>
  isAbsentOr(
    configuration,
    ({ provider_config, root_module }) =>
      isAbsentOr(provider_config, (blocks) => Object.values(blocks).every(isRecord)) && isModule(root_module),
  );
