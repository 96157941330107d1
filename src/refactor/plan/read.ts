import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The parts of `terraform show -json` that we read. */
export interface Plan {
  resource_changes?: ResourceChange[];
  configuration?: {
    provider_config?: Record<string, { expressions?: Record<string, { constant_value?: unknown }> }>;
    root_module?: ModuleConfiguration;
  };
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
  expressions?: Record<string, { references?: string[] }>;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const maxMegabytes = 500;
const bothCommands = 'terraform plan -out=tfplan && terraform show -json tfplan > plan.json';

/** `name` is the file's, for messages. None quotes the text, which holds secrets. */
export function readPlan(bytes: Uint8Array, name: string): Plan {
  if (bytes.length > maxMegabytes << 20) throw new Error(`${name} is larger than ${maxMegabytes} MB.`);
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

const isChange = (entry: unknown): boolean =>
  isRecord(entry) && typeof entry.address === 'string' && isRecord(entry.change) && Array.isArray(entry.change.actions);
