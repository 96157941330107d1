import path from 'node:path';
import type { Attribute, Block } from '../hcl/syntax.ts';
import { attributeOf, constantString } from '../hcl/tree.ts';
import { memoize } from './memoize.ts';
import { ANY, typeFrom, type Type } from './types.ts';
import { loadedUnasked } from './variable-files.ts';
import type { ConfigFile, Workspace } from './workspace.ts';

/** A block with its overrides merged in. An argument may so come from another file: ask `Module.fileOf`. */
export interface Declaration {
  /** As references spell it: `var.x`, `aws_vpc.x`, `data.aws_vpc.x`, `module.x`; also `output.x`. */
  address: string;
  name: string;
  file: ConfigFile;
  block: Block;
}

export interface VariableDeclaration extends Declaration {
  type: Type;
  /** Without one, `-var` takes the value as literal text; with `type = any` it does not. */
  hasType: boolean;
  default?: Attribute;
}

export interface Assignment {
  file: ConfigFile;
  attribute: Attribute;
}

export const isConfigName = (name: string): boolean => /^[^.#].*\.(?:tf|tofu)(?:\.json)?$/.test(name);
export const isVariablesFile = (file: string): boolean => /\.tfvars(?:\.json)?$/.test(file);
export const isUnitFile = (file: string): boolean => path.basename(file) === 'terragrunt.hcl';
const isOverride = (file: ConfigFile): boolean => /(?:^|[_/\\])override\.(?:tf|tofu)(?:\.json)?$/.test(file.path);

/** What the files of one folder declare. */
export class Module {
  /** The configuration files in force, readable or not: `x.tofu` hides `x.tf`. */
  readonly paths: string[];
  /** Those that could be read, overrides last. */
  readonly files: ConfigFile[];
  readonly variables = new Map<string, VariableDeclaration>();
  readonly locals = new Map<string, Assignment>();
  readonly outputs = new Map<string, Declaration>();
  readonly calls = new Map<string, Declaration>();
  /** Managed, data and ephemeral resources, by address. */
  readonly resources = new Map<string, Declaration>();
  private readonly overridingFiles = new Map<Attribute | Block, ConfigFile>();
  private readonly callees = new Map<Declaration, Module | undefined>();
  private readonly names: string[];
  private autoLoaded?: ConfigFile[];

  constructor(
    readonly workspace: Workspace,
    readonly folder: string,
  ) {
    this.names = workspace
      .list(folder)
      .flatMap(({ name, isFolder }) => (isFolder ? [] : name))
      .sort();
    const configs = new Set(this.names.filter(isConfigName));
    const isHidden = (name: string): boolean =>
      /\.tf(?:\.json)?$/.test(name) && configs.has(name.replace(/\.tf(\.json)?$/, '.tofu$1'));
    this.paths = [...configs].filter((name) => !isHidden(name)).map((name) => path.join(folder, name));
    const files = this.paths.flatMap((file) => workspace.config(file) ?? []);
    this.files = [...files.filter((file) => !isOverride(file)), ...files.filter(isOverride)];
    for (const file of this.files) for (const block of file.blocks) this.declare(file, block);
  }

  /** The variable files that Terraform loads unasked, lowest precedence first. */
  get autoVariableFiles(): ConfigFile[] {
    return (this.autoLoaded ??= loadedUnasked(this.names).flatMap(
      (name) => this.workspace.config(path.join(this.folder, name)) ?? [],
    ));
  }

  /** The module that a call names, when its source is a local path with configuration in it. */
  called(call: Declaration): Module | undefined {
    if (!this.callees.has(call))
      this.callees.set(call, this.moduleAt(constantString(attributeOf(call.block, 'source')?.value)));
    return this.callees.get(call);
  }

  private moduleAt(source: string | undefined): Module | undefined {
    if (!source || !/^\.\.?(?:[/\\]|$)/.test(source)) return undefined;
    const module = this.workspace.module(path.resolve(this.folder, source));
    return module.files.length ? module : undefined;
  }

  /** The file that holds one of a declaration's own arguments or nested blocks. */
  fileOf(declaration: Pick<Declaration, 'file'>, item: Attribute | Block): ConfigFile {
    return this.overridingFiles.get(item) ?? declaration.file;
  }

  private declare(file: ConfigFile, block: Block): void {
    const { type, labels } = block;
    const name = labels.at(-1)?.name ?? '';
    const merged = (declared: Map<string, Declaration>, key: string, address: string): Declaration => {
      const base = declared.get(key);
      return base && isOverride(file) ? this.override(base, file, block) : { address, name, file, block };
    };
    if (type === 'locals')
      for (const attribute of block.attributes) this.locals.set(attribute.name, { file, attribute });
    else if (type === 'output') this.outputs.set(name, merged(this.outputs, name, `output.${name}`));
    else if (type === 'module') this.calls.set(name, merged(this.calls, name, `module.${name}`));
    else if (type === 'variable') this.variables.set(name, variable(merged(this.variables, name, `var.${name}`)));
    else if (labels.length === 2 && (type === 'resource' || type === 'data' || type === 'ephemeral')) {
      const address = `${type === 'resource' ? '' : `${type}.`}${labels[0]!.name}.${name}`;
      this.resources.set(address, merged(this.resources, address, address));
    }
  }

  private override(base: Declaration, file: ConfigFile, { attributes, blocks }: Block): Declaration {
    const typeOf = (block: Block): string | undefined =>
      block.type === 'dynamic' ? block.labels[0]?.name : block.type;
    const replaced = new Set([...attributes.map(({ name }) => name), ...blocks.map(typeOf)]);
    for (const item of [...attributes, ...blocks]) this.overridingFiles.set(item, file);
    const block = {
      ...base.block,
      attributes: [...base.block.attributes.filter(({ name }) => !replaced.has(name)), ...attributes],
      blocks: [...base.block.blocks.filter((nested) => !replaced.has(typeOf(nested))), ...blocks],
    };
    return { ...base, block };
  }
}

const constraintOf = memoize(typeFrom);

function variable(declaration: Declaration): VariableDeclaration {
  const constraint = attributeOf(declaration.block, 'type');
  const type = constraint ? constraintOf(constraint.value) : ANY;
  return { ...declaration, type, hasType: !!constraint, default: attributeOf(declaration.block, 'default') };
}
