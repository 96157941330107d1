import { attributeOf, constantString } from '../../hcl/tree.ts';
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
  const state = call.value('prior') ?? call.value('result');
  return state?.kind === 'object' ? closestTo(state.entries, all) : all;
}

/**
 * A state may lag behind its block, so a difference alone rules nothing out. A block is out when another differs in
 * fewer of the same arguments, and is known to have the state's value for one of the rest.
 */
function closestTo(state: Map<string, Data>, all: BlockInstance[]): BlockInstance[] {
  const scored = all.map((instance) => {
    const differences = [...instance.arguments].filter(
      ([name, pattern]) => state.has(name) && !fits(pattern, state.get(name)!, true),
    );
    return { instance, differences: differences.map(([name]) => name) };
  });
  const fewest = scored.reduce((least, { differences }) => Math.min(least, differences.length), Infinity);
  const best = scored.filter(({ differences }) => differences.length === fewest);
  const isOut = (differences: string[]): boolean =>
    best.some(({ instance, differences: own }) => {
      const has = (name: string): boolean =>
        !own.includes(name) && (instance.arguments.get(name)?.kind ?? 'any') !== 'any';
      return own.every((name) => differences.includes(name)) && differences.some(has);
    });
  return scored
    .filter(({ differences }) => differences.length === fewest || !isOut(differences))
    .map(({ instance }) => instance);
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

/** Names the resource of a call as closely as is known. */
export function resourceOf(call: Call): string {
  const instances = instancesFor(call);
  const keyed = new Set(instances.map(({ address }) => address));
  const addresses = [
    ...(keyed.size > 1 ? new Set([...keyed].map((address) => address.replace(/\[[^\]]*\]$/, '[*]'))) : keyed),
  ];
  if (!addresses.length) return call.question.typeName ?? call.origin.provider.name;
  return addresses.slice(0, 3).join(' or ') + (addresses.length > 3 ? ` or ${addresses.length - 3} more` : '');
}
