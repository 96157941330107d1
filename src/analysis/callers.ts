import path from 'node:path';
import { discover, repositoryOf } from './discovery.ts';
import { readSource, type Disk } from './disk.ts';
import { isConfigFile } from './job.ts';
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

/** The configuration files that could refer to a file. Without a root, only those in the folders just above it. */
export function configFilesAround(disk: Disk, file: string, root: string | undefined): string[] {
  const top = root ?? repositoryOf(disk, path.dirname(file));
  if (top) return discover(disk, top, isConfigFile).files;
  return [...upwardsFrom(path.dirname(file))].slice(0, 4).flatMap((folder) => {
    try {
      return disk
        .readdirSync(folder)
        .map((name) => path.join(folder, name))
        .filter(isConfigFile);
    } catch {
      return [];
    }
  });
}

/** For each sieve, the folders with a file that passes it. It parses nothing and keeps no text. */
export function sift(disk: Disk, configFiles: string[], sieves: Sieve[]): Set<string>[] {
  const folders = sieves.map(() => new Set<string>());
  for (const file of configFiles) {
    const source = readSource(disk, file);
    const folder = path.dirname(file);
    if ('text' in source) sieves.forEach((sieve, i) => sieve(source.text, folder) && folders[i]!.add(folder));
  }
  return folders;
}
