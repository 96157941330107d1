import path from 'node:path';
import { runGo, type Go } from './tools.ts';

export interface GoModule {
  path: string;
  folder: string;
}

interface ModFile {
  Module?: { Path: string };
  Use?: { DiskPath: string }[] | null;
  Replace?: { Old: { Path: string }; New: { Path: string; Version?: string } }[] | null;
}

/**
 * The modules whose code the user edits: this one first, then those of its go.work and those replaced by a folder.
 * `go mod edit` only reads the file, where `go list` would load the whole module graph.
 */
export async function ownModules(go: Go, moduleFolder: string): Promise<[GoModule, ...GoModule[]]> {
  const read = async (kind: 'mod' | 'work', folder: string): Promise<ModFile> =>
    JSON.parse(await runGo(go, folder, [kind, 'edit', '-json'])) as ModFile;
  const replaced = ({ Replace }: ModFile, base: string): GoModule[] =>
    (Replace ?? [])
      .filter(({ New }) => !New.Version)
      .map(({ Old, New }) => ({ path: Old.Path, folder: path.resolve(base, New.Path) }));
  const declared = async (folder: string): Promise<[GoModule, ...GoModule[]]> => {
    const file = await read('mod', folder);
    return [{ path: file.Module?.Path ?? '', folder }, ...replaced(file, folder)];
  };

  const modules = await declared(moduleFolder);
  const { GOWORK } = go.settings;
  if (GOWORK && GOWORK !== 'off') {
    const base = path.dirname(GOWORK);
    const work = await read('work', moduleFolder);
    const used = await Promise.all((work.Use ?? []).map(({ DiskPath }) => declared(path.resolve(base, DiskPath))));
    modules.push(...used.flat(), ...replaced(work, base));
  }
  return modules;
}

export function isOwnFile(modules: GoModule[], file: string): boolean {
  return modules.some(({ folder }) => {
    const relative = path.relative(folder, file);
    return !path.isAbsolute(relative) && !/^(?:\.\.|vendor)[/\\]/.test(relative);
  });
}
