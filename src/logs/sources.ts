import path from 'node:path';
import type { Workspace } from '../module/workspace.ts';

interface GoModule {
  folder: string;
  name: string;
}

const repositoryIn = (text: string): string | undefined => /^.*(terraform-provider-[\w-]+)/.exec(text)?.[1];

/** The import path in a function's full name, such as `example.com/p/internal/x` in `example.com/p/internal/x.(*T).F`. */
export const packageOf = (name: string): string => /^(?:[^([]*\/)?[^./]*/.exec(name)![0];

/** Finds a trace's files among the Go modules in and around some folders, wherever the binary was built. */
export class ProviderSources {
  private found?: GoModule[];

  constructor(
    private readonly workspace: Workspace,
    private readonly folders: string[],
  ) {}

  /** The local file for a path in a trace. Without the function's name, only the path can tell whose file it is. */
  locate(file: string, name?: string): string | undefined {
    const owner = name && packageOf(name) !== 'main' ? packageOf(name) : undefined;
    const parts = file.replace(/@v[^/]*/, '').split(/[/\\]/);
    if (parts.includes('..') || parts.includes('vendor')) return undefined;
    const repository = repositoryIn(owner ?? file);
    for (const module of this.modules) {
      // A fork has another module path, but keeps the repository's name.
      const isSame =
        `/${owner ?? parts.join('/')}/`.includes(`/${module.name}/`) ||
        (repository !== undefined && repository === repositoryIn(module.name));
      const couldBe =
        !owner && !repository && repositoryIn(module.name) && !/@v\d|\/go\/src\/|\/libexec\/src\//.test(file);
      if (!isSame && !couldBe) continue;
      // A file's name alone is enough only at the top of the module.
      const isAtTop =
        name?.startsWith('main.') ||
        owner === module.name ||
        /^(?:v\d+|terraform-provider-.*)$/.test(parts.at(-2) ?? '') ||
        parts.at(-2) === path.posix.basename(module.name);
      for (let start = 0; start < parts.length - (isAtTop ? 0 : 1); start++) {
        const candidate = path.join(module.folder, ...parts.slice(start));
        if ('text' in this.workspace.read(candidate)) return candidate;
      }
    }
    return undefined;
  }

  private get modules(): GoModule[] {
    if (this.found) return this.found;
    const folders = new Set<string>();
    let budget = 2000;
    const descend = (folder: string, depth: number): void => {
      folders.add(folder);
      for (const { name, isFolder } of depth < 3 && budget-- > 0 ? this.workspace.list(folder) : []) {
        if (isFolder && !/^\.|^(?:vendor|node_modules)$/.test(name)) descend(path.join(folder, name), depth + 1);
      }
    };
    for (let folder of this.folders) for (; !folders.has(folder); folder = path.dirname(folder)) folders.add(folder);
    for (const folder of new Set(this.folders)) descend(folder, 0);
    return (this.found = [...folders].flatMap((folder) => {
      const source = this.workspace.read(path.join(folder, 'go.mod'));
      const name = 'text' in source ? /^module\s+"?([^\s"]+)/m.exec(source.text)?.[1] : undefined;
      return name ? [{ folder, name }] : [];
    }));
  }
}
