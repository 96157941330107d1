import path from 'node:path';
import type { Expression } from '../hcl/syntax.ts';
import { attributeOf, constantString, dottedNames } from '../hcl/tree.ts';
import { evaluate } from '../module/evaluation/evaluate.ts';
import { Evaluator } from '../module/evaluator.ts';
import type { Module } from '../module/module.ts';
import { textOf, type Value } from '../module/value.ts';
import { Workspace, type ConfigFile } from '../module/workspace.ts';
import { repositoryOf } from './repository.ts';
import { flat, known, slice, type Word } from './text.ts';

export interface Input {
  file: ConfigFile;
  key: Expression;
  expression: Expression;
  value: Value;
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
      const name = this.pathOf(attributeOf(block, 'path')?.value, own);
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

  /** The module that it runs, when that is in the repository. */
  get module(): Module | undefined {
    const sources = this.files.flatMap((file) =>
      file.blocks.flatMap((block) =>
        block.type === 'terraform' && attributeOf(block, 'source') ? { file, block } : [],
      ),
    );
    const last = sources.at(-1);
    const source = last ? this.pathOf(attributeOf(last.block, 'source')!.value, last.file) : '.';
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
    for (const file of this.files) {
      const gather = (node: Expression | undefined): void => {
        if (node?.kind === 'call' && node.name === 'merge') node.args.forEach(gather);
        else if (node?.kind === 'object') {
          for (const { key, value: expression } of node.items) {
            const name = constantString(key);
            // A deep merge joins the two values.
            if (name && inputs.has(name) && /merge_strategy\s*=\s*"deep"/.test(this.own.text)) inputs.delete(name);
            else if (name) inputs.set(name, { file, key, expression, value: valueIn(file, expression) });
          }
        } else if (node) inputs.clear();
      };
      gather(attributeOf(file, 'inputs')?.value);
    }
    return inputs;
  }

  /** Evaluates an expression that may use Terragrunt's path functions. */
  private pathOf(node: Expression | undefined, file: ConfigFile, depth = 0): string | undefined {
    const inner = (child: Expression | undefined): string | undefined =>
      depth < 20 ? this.pathOf(child, file, depth + 1) : undefined;
    if (node?.kind === 'template') {
      const parts = node.parts.map((part) =>
        part.kind === 'text' ? part.text : part.kind === 'interpolation' ? inner(part.value) : undefined,
      );
      return parts.includes(undefined) ? undefined : parts.join('');
    }
    const [root, name] = (node && dottedNames(node)) ?? [];
    if (root === 'local')
      return inner(
        file.blocks.flatMap((block) => (block.type === 'locals' && attributeOf(block, name!)) || [])[0]?.value,
      );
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
    return undefined;
  }
}

const evaluators = new WeakMap<ConfigFile, Evaluator>();

/** A Terragrunt file's locals work as a module's do, so it is evaluated as a module of one file. */
function valueIn(file: ConfigFile, node: Expression): Value {
  let evaluator = evaluators.get(file);
  if (!evaluator) {
    const read = (name: string): ReturnType<Workspace['read']> =>
      name === 'unit.tf' ? file : { problem: 'missing', reason: 'does not exist' };
    const alone = new Workspace({ read, list: () => [{ name: 'unit.tf', isFolder: false }] });
    evaluators.set(file, (evaluator = new Evaluator(alone.module(''))));
  }
  return evaluate(node, evaluator.scope(file.path));
}

/** The arguments that Terragrunt hands to Terraform, and the folder of the unit. That is unknown for a whole stack. */
export function terraformArguments(args: Word[]): { args: Word[]; folder: string | undefined } {
  const kept: Word[] = [];
  let folder: string | undefined = '.';
  for (let at = 0; at < args.length; at++) {
    const { text } = args[at]!;
    const [prefix, option, equals] = /^--(?:terragrunt-)?([\w-]*)(=?)/.exec(flat(text)) ?? [];
    const takesValue =
      /^(?:working-dir|config|source|tf-?path|log-(?:level|format)|iam-.*|parallelism|.*-dir|filter)$/.test(
        option ?? '',
      );
    const value = equals ? slice(text, prefix!.length) : takesValue ? args[++at]?.text : undefined;
    if (option === 'working-dir') folder &&= known(value);
    else if (/^(?:all|graph|config|source)$/.test(option ?? '') || flat(text) === 'run-all') folder = undefined;
    else if (!takesValue && !/^(?:run|--)$/.test(flat(text))) kept.push(args[at]!);
  }
  return { args: kept, folder };
}
