import { attributeOf, constantString } from '../../hcl/tree.ts';
import { memoize } from '../../module/memoize.ts';
import { localProviderName, requiredProviders } from '../../module/providers.ts';
import { formatAddress, parseAddress } from '../../provider/address.ts';
import type { Data } from '../../provider/values/data.ts';
import type { Call } from '../calls/call.ts';
import type { BlockInstance } from './instances.ts';
import { excludes, fits } from './pattern.ts';

export function sourceAddressOf({
  module,
  declaration,
}: Pick<BlockInstance, 'module' | 'declaration'>): string | undefined {
  const name = localProviderName(declaration.block);
  const address = parseAddress(requiredProviders(module).get(name) ?? name);
  return address && formatAddress(address);
}

const matches = new WeakMap<Call, BlockInstance[]>();

/**
 * The block instances that a call may be about. Requests carry no address, so this rules out those whose known
 * arguments differ from the call's values. When that leaves none, it may be any of them.
 */
export function instancesFor(call: Call): BlockInstance[] {
  let found = matches.get(call);
  if (!found) {
    const { mode, question, origin } = call;
    let all = mode ? origin.command.instances.of(mode, question.typeName) : [];
    if (mode === 'provider')
      all = all.filter((instance) => origin.provider.knownAs.has(sourceAddressOf(instance) ?? ''));
    // Without a block of its own, a provider is configured with nothing.
    found = all.length > 1 || mode === 'provider' ? narrow(call, all) : all;
    matches.set(call, (found = found.length || mode === 'provider' ? found : all));
  }
  return found;
}

const instancesByArgument = memoize((all: BlockInstance[]) => {
  const index = new Map<string, BlockInstance[]>();
  for (const instance of all) {
    for (const [name, pattern] of instance.arguments) {
      if (pattern.kind !== 'text') continue;
      const key = `${name}=${pattern.text}`;
      if (!index.get(key)?.push(instance)) index.set(key, [instance]);
    }
  }
  return index;
});

/**
 * Whether `instancesFor` surely gives none of the wanted instances. It spares comparing each call with thousands: more
 * rivals only rule out more, so it is enough to try those that share the call's rarest argument.
 */
export function isAboutOthers(call: Call, isWanted: (instance: BlockInstance) => boolean): boolean {
  const values = call.value('config') ?? call.value('prior');
  if (!call.mode || call.mode === 'provider' || values?.kind !== 'object') return false;
  const all = call.origin.command.instances.of(call.mode, call.question.typeName);
  const [rivals = []] = [...values.entries]
    .map(([name, data]) => ('text' in data ? instancesByArgument(all).get(`${name}=${data.text}`) : undefined))
    .sort((a, b) => a!.length - b!.length); // Sorting puts undefined last by itself.
  const left = narrow(call, [...all.filter(isWanted), ...rivals]);
  return left.length > 0 && !left.some(isWanted);
}

function narrow(call: Call, all: BlockInstance[]): BlockInstance[] {
  if (call.operation === 'import') return importedInto(call, all);
  const config = call.value('config');
  if (config?.kind === 'object') {
    // In the validation walk, every variable is unknown.
    const entries = [...config.entries].filter(([, data]) => call.operation !== 'validate' || data.kind !== 'unknown');
    return all.filter((instance) =>
      entries.every(([name, data]) => instance.ignores(name) || fits(instance.arguments.get(name), data, false)),
    );
  }
  const state = stateOf(call);
  return state ? ownersOf(state, all) : all;
}

/** The state that a call without a `config` is about. */
export function stateOf(call: Call): Map<string, Data> | undefined {
  const state = call.value('config')?.kind === 'object' ? undefined : (call.value('prior') ?? call.value('result'));
  return state?.kind === 'object' && call.operation !== 'import' ? state.entries : undefined;
}

/** The known arguments of a block that a state has too, and those that it has otherwise. A null may be write-only. */
function compare(state: Map<string, Data>, instance: BlockInstance): { equal: string[]; different: string[] } {
  const result = { equal: [] as string[], different: [] as string[] };
  for (const [name, pattern] of instance.arguments) {
    const data = state.get(name);
    if (!data || data.kind === 'null') continue;
    if (!fits(pattern, data, true)) result.different.push(name);
    else if (pattern.kind !== 'any' && pattern.kind !== 'null') result.equal.push(name);
  }
  return result;
}

/**
 * A state may lag behind its block, so a difference alone rules nothing out. A block is out only when another fits
 * the state wholly, and is known to have the very value that it lacks.
 */
function ownersOf(state: Map<string, Data>, all: BlockInstance[]): BlockInstance[] {
  const compared = all.map((instance) => compare(state, instance));
  const claimed = new Set(compared.flatMap(({ equal, different }) => (different.length ? [] : equal)));
  return all.filter((_, index) => !compared[index]!.different.some((name) => claimed.has(name)));
}

/** A state that no block is known to fit may be that of a block which the user has deleted. */
export function isDoubtful(call: Call): boolean {
  const state = stateOf(call);
  const isOwner = (instance: BlockInstance): boolean => {
    const { equal, different } = compare(state!, instance);
    return equal.length > 0 && !different.length;
  };
  return !!state && !instancesFor(call).some(isOwner);
}

/** An import has only an id, which an `import` block or the command line ties to an address. */
function importedInto({ question, origin }: Call, all: BlockInstance[]): BlockInstance[] {
  const withoutKeys = (address: string): string => address.replace(/\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]/g, '');
  const { caller, configuration } = origin.command;
  const targets = configuration.modules[0]!.module.files.flatMap((file) =>
    file.blocks
      .filter(
        (block) =>
          block.type === 'import' && (constantString(attributeOf(block, 'id')?.value) ?? question.id) === question.id,
      )
      .flatMap((block) => attributeOf(block, 'to')?.value ?? [])
      .map((to) => constantString(to) ?? file.text.slice(to.start, to.end)),
  );
  const addresses = (caller.args.includes('import') ? caller.args : targets).map(withoutKeys);
  return all.filter(({ address }) => addresses.includes(withoutKeys(address)));
}

/** The other blocks whose calls may look like those of the block with this key. */
export function lookalikes(blockKey: string, all: BlockInstance[]): BlockInstance[] {
  const own = all.filter((instance) => instance.blockKey === blockKey);
  const asPattern = (instance: BlockInstance) => ({ kind: 'entries', entries: instance.arguments }) as const;
  return all.filter(
    (other) => other.blockKey !== blockKey && own.some((instance) => !excludes(asPattern(instance), asPattern(other))),
  );
}
