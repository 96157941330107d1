import path from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { offsetOf } from '../../analysis/positions.ts';
import { contains } from '../../hcl/tree.ts';
import type { CallTree } from '../../module/call-tree.ts';
import { defaultInputs } from '../../module/inputs.ts';
import { isConfigName, type Declaration } from '../../module/module.ts';
import { formatAddress } from '../../provider/address.ts';
import { usedProviders } from '../../provider/matching.ts';
import type { Mode } from '../../provider/values/schema.ts';
import type { Call } from '../calls/call.ts';
import { configurationOf } from '../commands/configuration.ts';
import { newBreakpointId } from '../delve/breakpoints.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import { blockKeyOf, declarationsIn, Instances, type BlockInstance } from './instances.ts';
import { instancesFor, isAboutOthers, lookalikes, sourceAddressOf } from './matching.ts';
import { withKey } from './names.ts';

export const isConfigFile = (file: string): boolean => isConfigName(path.basename(file));

const operations = ['create', 'read', 'update', 'delete', 'import', 'plan', 'configure', 'open'];

interface Entry {
  shown: DebugProtocol.Breakpoint & { id: number };
  /** Absent when the breakpoint can never stop. */
  target?: { blockKey: string; typeName?: string; operations: string[]; declaration: Declaration; tree: CallTree };
}

export interface Hit {
  ids: number[];
  /** The call's possible instances, those with a breakpoint first. */
  instances: BlockInstance[];
}

function cannotTell(others: BlockInstance[]): string | undefined {
  const names = [...new Set(others.map(({ address }) => withKey(address, '')))];
  const more = names.length > 3 ? ` and ${names.length - 3} more` : '';
  return names.length
    ? `May also stop for ${names.slice(0, 3).join(', ')}${more}: the blocks cannot be told apart by their known arguments.`
    : undefined;
}

function declarationAt({ modules }: CallTree, file: string, line: number): Declaration | undefined {
  const { module } = modules[0]!;
  const source = module.files.find((each) => each.path === file);
  if (!source) return undefined;
  const [start, next] = [offsetOf(source, { line: line - 1, character: 0 }), offsetOf(source, { line, character: 0 })];
  const block = source.blocks.find((each) => contains(each, start) || (each.start >= start && each.start < next));
  const labelsOf = ({ type, labels }: Declaration['block']): string => [type, ...labels.map(({ name }) => name)].join();
  const all = declarationsIn(module);
  // An override's block is merged into the one that it overrides.
  return (
    block && (all.find((each) => each.block === block) ?? all.find((each) => labelsOf(each.block) === labelsOf(block)))
  );
}

function isOn({ target }: Entry, { blockKey, declaration }: BlockInstance): boolean {
  if (!target || target.declaration.address !== declaration.address) return false;
  if (blockKey === target.blockKey) return true;
  // Terragrunt runs a copy of the module. The original may have been edited since the breakpoint was set.
  const [copy, original] = [declaration.file, target.declaration.file.path];
  if (!copy.path.includes('.terragrunt-cache')) return false;
  const { files } = configurationOf({ cwd: path.dirname(original), env: {} }).modules[0]!.module;
  return files.some((file) => file.path === original && file.text === copy.text);
}

/** The user's breakpoints in configuration files. */
export class BlockBreakpoints {
  private readonly entries = new Map<string, Entry[]>();
  private providers?: DebuggedProvider[];

  constructor(private readonly changed: (breakpoint: DebugProtocol.Breakpoint) => void) {}

  async set(file: string, wanted: DebugProtocol.SourceBreakpoint[]): Promise<DebugProtocol.Breakpoint[]> {
    const tree = configurationOf({ cwd: path.dirname(file), env: {} });
    const entries = wanted.map((each) => entryFor(each, tree, path.resolve(file)));
    this.entries.set(file, entries);
    await this.verify(entries);
    return entries.map(({ shown }) => shown);
  }

  /** Until the providers are built, nobody knows whose blocks these are. */
  async useProviders(providers: DebuggedProvider[]): Promise<void> {
    this.providers = providers;
    for (const { shown } of await this.verify([...this.entries.values()].flat())) this.changed(shown);
  }

  hitBy(call: Call): Hit | undefined {
    const armed = [...this.entries.values()]
      .flat()
      .filter(
        ({ target }) => target?.operations.includes(call.operation) && target.typeName === call.question.typeName,
      );
    if (!armed.length || isAboutOthers(call, (instance) => armed.some((entry) => isOn(entry, instance))))
      return undefined;
    const instances = instancesFor(call);
    const hit = armed.filter((entry) => instances.some((instance) => isOn(entry, instance)));
    if (!hit.length) return undefined;
    for (const entry of hit) {
      const message = cannotTell(instances.filter((instance) => !isOn(entry, instance)));
      if (message && message !== entry.shown.message) this.changed(Object.assign(entry.shown, { message }));
    }
    const isHit = (instance: BlockInstance): number => Number(hit.some((entry) => isOn(entry, instance)));
    return { ids: hit.map(({ shown }) => shown.id), instances: instances.toSorted((a, b) => isHit(b) - isHit(a)) };
  }

  /** Gives the entries that this leaves unverified. */
  private async verify(entries: Entry[]): Promise<Entry[]> {
    const refused: Entry[] = [];
    for (const entry of entries) {
      if (!entry.target || !this.providers) continue;
      const { tree, declaration } = entry.target;
      const source = sourceAddressOf({ module: tree.modules[0]!.module, declaration });
      const used = usedProviders(tree);
      const served = await Promise.all(
        this.providers.map((provider) => provider.addressIn(used).catch(() => undefined)),
      );
      if (served.some((address) => address && formatAddress(address) === source)) continue;
      const debugged = this.providers.map(({ name }) => name).join(', ');
      Object.assign(entry.shown, {
        verified: false,
        message: `This block belongs to ${source}, which is not being debugged (only ${debugged} is).`,
      });
      refused.push(entry);
    }
    return refused;
  }
}

function entryFor(
  { line, condition, hitCondition, logMessage }: DebugProtocol.SourceBreakpoint,
  tree: CallTree,
  file: string,
): Entry {
  const shown = { id: newBreakpointId(), line };
  const refuse = (message: string): Entry => ({ shown: { ...shown, verified: false, message } });
  const declaration = declarationAt(tree, file, line);
  if (!declaration) return refuse('Put the breakpoint inside a resource, data or provider block.');
  if (hitCondition || logMessage) return refuse('Hit counts and logpoints work in Go files only.');
  const named =
    condition
      ?.toLowerCase()
      .split(/[\s,|"']+/)
      .filter((word) => word && word !== 'or') ?? [];
  if (!named.every((word) => operations.includes(word)))
    return refuse(`A condition here lists operations: ${operations.join(', ')}.`);

  const { module } = tree.modules[0]!;
  const blockKey = blockKeyOf(declaration);
  const mode = declaration.block.type as Mode;
  const typeName = mode === 'provider' ? undefined : declaration.block.labels[0]?.name;
  const peers = new Instances(tree, defaultInputs(module)).of(mode, declaration.block.labels[0]?.name);
  return {
    shown: { ...shown, verified: true, message: cannotTell(lookalikes(blockKey, peers)) },
    target: { blockKey, typeName, operations: named.length ? named : operations, declaration, tree },
  };
}
