import path from 'node:path';
import { hostOf, mentionsTerraform } from '../invocations/file-names.ts';
import type { Source } from '../module/files.ts';
import { discover, repositoryOf } from './discovery.ts';
import { readSource, type Disk } from './disk.ts';
import { isConfigFile, isJudgedAlone } from './job.ts';
import { isInside, relativePath, upwardsFrom } from './paths.ts';

/** Whether a configuration file in a folder may be one that is sought, judged by its text alone. */
export type Sieve = (text: string, folder: string) => boolean;

/** Lets through the files that may read a template, by a fixed or a computed path. */
export function mayRead(template: string): Sieve {
  const [name, home] = [path.basename(template), path.dirname(template)];
  return (text, folder) => {
    if (isInside(folder, home)) return text.includes(name) || /file\s*\(/.test(text);
    return text.includes('..') && (text.includes(name) || mayCall(home)(text, folder));
  };
}

/** Lets through the files that may call the module in a folder. */
export function mayCall(module: string): Sieve {
  return (text, folder) => {
    const relative = relativePath(folder, module);
    // A path of nothing but ".." begins many others.
    return text.includes(relative.endsWith('..') ? `${relative}/"` : relative) || text.includes(`${relative}"`);
  };
}

export const mayRefer = (file: string): boolean => isConfigFile(file) || hostOf(file) !== undefined;

/** The configuration and scripts that could refer to a file. Without a root, only those in the folders just above it. */
export function filesAround(disk: Disk, file: string, root: string | undefined): string[] {
  const top = root ?? repositoryOf(disk, path.dirname(file));
  if (top) return discover(disk, top, mayRefer).files;
  return [...upwardsFrom(path.dirname(file))].slice(0, 4).flatMap((folder) => {
    try {
      return disk
        .readdirSync(folder)
        .map((name) => path.join(folder, name))
        .filter(mayRefer);
    } catch {
      return [];
    }
  });
}

/** For each sieve, the folders with a configuration file that passes it. It parses nothing and keeps no text. */
export function sift(disk: Disk, candidates: string[], sieves: Sieve[]): Set<string>[] {
  const folders = sieves.map(() => new Set<string>());
  for (const file of candidates.filter(isConfigFile)) {
    const source = readSource(disk, file);
    const folder = path.dirname(file);
    if ('text' in source) sieves.forEach((sieve, i) => sieve(source.text, folder) && folders[i]!.add(folder));
  }
  return folders;
}

/** Whether a script names a file and, if that lies in another branch of the tree, the folder where the branch starts. */
function names({ path: script, text }: Source, file: string): boolean {
  // An action is used by the name of its folder.
  const target = /[/\\]action\.ya?ml$/.test(file) ? path.dirname(file) : file;
  if (!text.includes(path.basename(target))) return false;
  const branch = /^(?:\.\.\/)+([^/]+)/.exec(relativePath(path.dirname(script), target))?.[1];
  return !branch || text.includes(branch);
}

/** The scripts and pipelines that name one of these scripts or variable files, themselves or through each other. */
export function scriptsNaming(disk: Disk, candidates: string[], files: string[]): string[] {
  const named = new Set(files.filter(isJudgedAlone));
  if (!named.size) return [];
  const scripts = candidates.filter(hostOf).flatMap((file) => {
    const source = readSource(disk, file);
    return 'text' in source && mentionsTerraform(source.text) ? source : [];
  });
  const found = new Set<string>();
  for (const file of named) {
    for (const script of scripts) {
      if (found.has(script.path) || !names(script, file)) continue;
      found.add(script.path);
      named.add(script.path);
    }
  }
  return [...found];
}
