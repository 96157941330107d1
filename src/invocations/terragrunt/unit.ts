import path from 'node:path';
import type { Block, Expression } from '../../hcl/syntax.ts';
import { attributeOf, constantString, dottedNames } from '../../hcl/tree.ts';
import type { Module } from '../../module/module.ts';
import { textOf, type Value } from '../../module/value.ts';
import type { ConfigFile, Workspace } from '../../module/workspace.ts';
import { repositoryOf } from '../repository.ts';
import { localOf, valueIn } from './locals.ts';

/** How many references are followed from one expression. Locals may refer to each other in a circle. */
const MAX_HOPS = 20;

export interface Input {
  file: ConfigFile;
  key: Expression;
  expression: Expression;
  value: Value;
  /** It is written where other units or expressions may use it too. */
  isShared: boolean;
}

/** A folder with a `terragrunt.hcl`, and the files that it includes. */
export class Unit {
  /** The unit's own file is last. */
  readonly files: ConfigFile[];

  private constructor(
    private readonly workspace: Workspace,
    private readonly own: ConfigFile,
  ) {
    const includes = own.blocks.filter(({ type }) => type === 'include');
    const included = includes.flatMap((block) => {
      const name = this.stringOf(attributeOf(block, 'path')?.value, own);
      return (name && workspace.config(path.resolve(this.folder, name))) || [];
    });
    this.files = [...included, own];
  }

  static at(workspace: Workspace, folder: string): Unit | undefined {
    const file =
      workspace.list(folder).some(({ name }) => name === 'terragrunt.hcl') &&
      workspace.config(path.join(folder, 'terragrunt.hcl'));
    return file && !file.errors.length ? new Unit(workspace, file) : undefined;
  }

  get folder(): string {
    return path.dirname(this.own.path);
  }

  get terraformBlocks(): { file: ConfigFile; block: Block }[] {
    return this.files.flatMap((file) =>
      file.blocks.flatMap((block) => (block.type === 'terraform' ? { file, block } : [])),
    );
  }

  /** The module that it runs, when that is in the repository. */
  get module(): Module | undefined {
    const last = this.terraformBlocks.findLast(({ block }) => attributeOf(block, 'source'));
    const source = last ? this.stringOf(attributeOf(last.block, 'source')!.value, last.file) : '.';
    const module =
      source && /^[./]|^\w:\\/.test(source) ? this.workspace.module(path.resolve(this.folder, source)) : undefined;
    return module?.files.length ? module : undefined;
  }

  /** It adds files to the module, which may declare variables. */
  get generatesVariables(): boolean {
    return this.files.some(({ blocks, text }) =>
      blocks.some(({ type, start, end }) => type === 'generate' && /variable|file\(/.test(text.slice(start, end))),
    );
  }

  /** The inputs that are written out and that nothing can override. */
  get inputs(): Map<string, Input> {
    const inputs = new Map<string, Input>();
    const gather = (written: Expression, writtenIn: ConfigFile, depth: number): void => {
      const { node, file } = this.follow(written, writtenIn);
      if (node.kind === 'call' && node.name === 'merge' && depth < MAX_HOPS) {
        for (const argument of node.args) gather(argument, file, depth + 1);
      } else if (node.kind === 'object') {
        for (const { key, value: expression } of node.items) {
          const name = constantString(key);
          // A deep merge joins the two values.
          if (name && inputs.has(name) && /merge_strategy\s*=\s*"deep"/.test(this.own.text)) inputs.delete(name);
          else if (name) {
            const isShared = file !== this.own || node !== written;
            inputs.set(name, { file, key, expression, value: this.evaluate(expression, file), isShared });
          }
        }
      } else inputs.clear();
    };
    for (const file of this.files) {
      const attribute = attributeOf(file, 'inputs');
      if (attribute) gather(attribute.value, file, 0);
    }
    return inputs;
  }

  evaluate(written: Expression, writtenIn: ConfigFile): Value {
    const { node, file } = this.follow(written, writtenIn);
    return valueIn(file, node);
  }

  /** The expression that a local stands for, also one of a file that `read_terragrunt_config` reads. */
  follow(node: Expression, file: ConfigFile, depth = 0): { node: Expression; file: ConfigFile } {
    const [root, name, section, member, ...more] = dottedNames(node) ?? [];
    const local = root === 'local' && depth < MAX_HOPS && !more.length ? localOf(file, name) : undefined;
    if (local && !section) return this.follow(local, file, depth + 1);
    const isRead = local?.kind === 'call' && local.name === 'read_terragrunt_config';
    const target = isRead && this.stringOf(local.args[0], file, depth + 1);
    const other = target && this.workspace.config(path.resolve(this.folder, target));
    if (!other || other.errors.length) return { node, file };
    const inputs = section === 'inputs' && !member ? attributeOf(other, 'inputs')?.value : undefined;
    const found = section === 'locals' ? localOf(other, member) : inputs;
    return found ? this.follow(found, other, depth + 1) : { node, file };
  }

  /** Evaluates a string that may use Terragrunt's path functions. */
  stringOf(node: Expression | undefined, file: ConfigFile, depth = 0): string | undefined {
    const inner = (child: Expression | undefined): string | undefined =>
      depth < MAX_HOPS ? this.stringOf(child, file, depth + 1) : undefined;
    if (node?.kind === 'template') {
      const parts = node.parts.map((part) =>
        part.kind === 'text' ? part.text : part.kind === 'interpolation' ? inner(part.value) : undefined,
      );
      return parts.includes(undefined) ? undefined : parts.join('');
    }
    const target = node && this.follow(node, file, depth);
    if (target && target.node !== node) return this.stringOf(target.node, target.file, depth + 1);
    if (node?.kind !== 'call') return node && textOf(valueIn(file, node));
    const argument = inner(node.args[0]);
    const repository = repositoryOf(this.workspace, this.folder);
    switch (node.name) {
      case 'get_terragrunt_dir':
      case 'get_original_terragrunt_dir':
        return this.folder;
      case 'get_parent_terragrunt_dir':
        return file === this.own ? this.files?.[0] && path.dirname(this.files[0].path) : path.dirname(file.path);
      case 'get_repo_root':
      case 'get_path_to_repo_root':
        return repository.root;
      case 'dirname':
        return argument && path.dirname(argument);
      case 'find_in_parent_folders': {
        const wanted = argument ?? 'terragrunt.hcl';
        const folder = repository.folders
          .slice(1)
          .find((at) => this.workspace.list(at).some((entry) => entry.name === wanted));
        return folder && path.join(folder, wanted);
      }
    }
    return textOf(valueIn(file, node));
  }
}
