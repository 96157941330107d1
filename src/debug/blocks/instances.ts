import { existsSync, realpathSync } from 'node:fs';
import { placeOf, type Place } from '../../analysis/positions.ts';
import type { Block, Expression } from '../../hcl/syntax.ts';
import { attributeOf, constantString } from '../../hcl/tree.ts';
import { freeVariables } from '../../hcl/variables.ts';
import type { CalledModule, CallTree } from '../../module/call-tree.ts';
import { Evaluator } from '../../module/evaluator.ts';
import type { Inputs } from '../../module/inputs.ts';
import { anyInstance, instancesOf, type Instance } from '../../module/instances.ts';
import { memoize } from '../../module/memoize.ts';
import type { Declaration, Module } from '../../module/module.ts';
import { textOf } from '../../module/value.ts';
import type { ConfigFile } from '../../module/workspace.ts';
import type { Mode } from '../../provider/values/schema.ts';
import { argumentPatterns, type Pattern } from './pattern.ts';

/** One instance of a resource, data or provider block, as far as the evaluator knows it. */
export interface BlockInstance {
  /** Such as `module.a.dash_folder.b["c"]`, with `[*]` for a key that is not known. */
  address: string;
  /** The same for all instances of a block. */
  blockKey: string;
  module: Module;
  declaration: Declaration;
  arguments: Map<string, Pattern>;
  /** The arguments that `ignore_changes` names. A plan gets their prior values in its `config`. */
  ignores(name: string): boolean;
}

/** These are for Terraform, and reach no provider. */
const metaArguments = ['count', 'for_each', 'provider', 'depends_on', 'lifecycle', 'provisioner', 'connection'];
const providerMetaArguments = ['alias', 'version', 'for_each'];

const realPathOf = memoize(({ path }: ConfigFile): string => (existsSync(path) ? realpathSync(path) : path));

/** The editor and Terraform may reach a file through different symbolic links. */
export const blockKeyOf = ({ file, address }: Declaration): string => `${realPathOf(file)} ${address}`;

export const placeOfBlock = ({ module, declaration }: BlockInstance): Place =>
  placeOf({ file: declaration.file.path, ...declaration.block.header }, module.workspace);

export function declarationsIn(module: Module): Declaration[] {
  const providers = module.files.flatMap((file) =>
    file.blocks.flatMap((block): Declaration | [] => {
      if (block.type !== 'provider') return [];
      const name = block.labels[0]?.name ?? '';
      return {
        address: ['provider', name, constantString(attributeOf(block, 'alias')?.value) ?? []].flat().join('.'),
        name,
        file,
        block,
      };
    }),
  );
  return [...module.resources.values(), ...providers];
}

function ignoredIn(block: Block): BlockInstance['ignores'] {
  const lifecycle = block.blocks.find(({ type }) => type === 'lifecycle');
  const list: Expression | undefined = lifecycle && attributeOf(lifecycle, 'ignore_changes')?.value;
  if (!list) return () => false;
  const quoted = list.kind === 'tuple' ? list.items.map((item) => constantString(item)?.replace(/[.[].*/, '')) : [];
  const names = new Set([...freeVariables(list).map(({ name }) => name), ...quoted]);
  return (name) => list.kind !== 'tuple' || names.has(name) || names.has('*');
}

/** A provider block and its overrides stay apart here, so what the others set tells nothing. */
function overriddenIn(module: Module, { address, block }: Declaration): BlockInstance['ignores'] {
  const others = declarationsIn(module).filter((each) => each.address === address && each.block !== block);
  const names = others.flatMap(({ block: { attributes, blocks } }) => [
    ...attributes.map(({ name }) => name),
    ...blocks.map(({ type, labels }) => (type === 'dynamic' ? labels[0]?.name : type)),
  ]);
  return (name) => names.includes(name);
}

function expansions(evaluator: Evaluator, declaration: Declaration): { suffix: string; scope: Instance['scope'] }[] {
  const known = instancesOf(evaluator, declaration);
  // A block with no instance left may still have some to read and delete.
  if (!known?.length) return [{ suffix: '[*]', scope: anyInstance(evaluator, declaration) }];
  return known.map(({ key, scope }) => {
    const text = textOf(key);
    return {
      suffix: !key ? '' : `[${text === undefined ? '*' : key.kind === 'number' ? text : JSON.stringify(text)}]`,
      scope,
    };
  });
}

/** The block instances of a configuration, worked out one type at a time. */
export class Instances {
  private readonly modules: { evaluator: Evaluator; prefix: string }[] = [];
  private readonly byType = new Map<string, BlockInstance[]>();

  constructor({ modules }: CallTree, inputs: Inputs | undefined) {
    const visit = (place: CalledModule, evaluator: Evaluator, prefix: string): void => {
      this.modules.push({ evaluator, prefix });
      for (const child of modules.filter(({ caller }) => caller?.parent === place)) {
        const { call } = child.caller!;
        for (const { suffix, scope } of expansions(evaluator, call)) {
          const inner =
            evaluator.child(call, scope, undefined, child.module) ?? new Evaluator(child.module, { tracksApply: true });
          visit(child, inner, `${prefix}${call.address}${suffix}.`);
        }
      }
    };
    visit(modules[0]!, new Evaluator(modules[0]!.module, { inputs, tracksApply: true }), '');
  }

  /** For provider blocks, `typeName` is empty and all are given. */
  of(mode: Mode, typeName = ''): BlockInstance[] {
    const key = `${mode} ${typeName}`;
    if (!this.byType.has(key)) {
      const isWanted = ({ block }: Declaration): boolean =>
        block.type === mode && (!typeName || block.labels[0]?.name === typeName);
      const found = this.modules.flatMap(({ evaluator, prefix }) =>
        declarationsIn(evaluator.module)
          .filter(isWanted)
          .flatMap((declaration) => instancesIn(evaluator, declaration, prefix)),
      );
      this.byType.set(key, found);
    }
    return this.byType.get(key)!;
  }
}

function instancesIn(evaluator: Evaluator, declaration: Declaration, prefix: string): BlockInstance[] {
  const { module } = evaluator;
  const { block, address } = declaration;
  const ignores = block.type === 'provider' ? overriddenIn(module, declaration) : ignoredIn(block);
  return expansions(evaluator, declaration).map(({ suffix, scope }) => {
    const patterns = argumentPatterns(block, scope, (item) => module.fileOf(declaration, item).path);
    for (const name of block.type === 'provider' ? providerMetaArguments : metaArguments) patterns.delete(name);
    return {
      address: prefix + address + suffix,
      blockKey: blockKeyOf(declaration),
      module,
      declaration,
      arguments: patterns,
      ignores,
    };
  });
}
