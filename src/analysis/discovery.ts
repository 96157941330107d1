import type { Dirent } from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readSource, statOf, unreadable, type Disk } from './disk.ts';
import { isInside, upwardsFrom } from './paths.ts';

export interface Discovered {
  files: string[];
  /** The wanted files that git ignores, in folders that it does not. */
  ignored: string[];
  skipped: { path: string; reason: string }[];
}

interface IgnoreFile {
  folder: string;
  patterns: Ignore;
}

/** Downloads and tools' own data, whether or not git ignores them. */
const foreignFolders = new Set(['.git', '.terraform', '.terragrunt-cache', '.terragrunt-stack', 'node_modules']);

export const isForeign = (file: string): boolean => file.split(path.sep).some((name) => foreignFolders.has(name));

/** The wanted files below a folder. Like git, it follows no link to a folder. */
export function discover(disk: Disk, start: string, wants: (file: string) => boolean): Discovered {
  const found: Discovered = { files: [], ignored: [], skipped: [] };
  const pending = [{ folder: start, ignoreFiles: ignoreFilesAbove(disk, start) }];
  for (let next; (next = pending.pop());) {
    const { folder } = next;
    let entries: Dirent[];
    try {
      entries = disk.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      found.skipped.push({ path: folder, reason: unreadable(error).reason });
      continue;
    }
    const hasOwn = entries.some(({ name }) => name === '.gitignore');
    const ignoreFiles = hasOwn ? [...ignoreFileIn(disk, folder), ...next.ignoreFiles] : next.ignoreFiles;
    const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
    for (const entry of entries) {
      const file = prefix + entry.name;
      if (entry.isDirectory()) {
        if (foreignFolders.has(entry.name) || isIgnored(ignoreFiles, file + path.sep)) continue;
        pending.push({ folder: file, ignoreFiles });
        continue;
      }
      const isWanted = wants(file);
      // A wanted file's own check reports its loop. A name with no extension is only a possible script, and has none.
      if (entry.isSymbolicLink() && !(isWanted && path.extname(file)) && isLoop(disk, file)) {
        if (isIgnored(ignoreFiles, file)) continue;
        found.skipped.push({ path: file, reason: 'is a symbolic link that leads back to itself' });
      } else if (isWanted) (isIgnored(ignoreFiles, file) ? found.ignored : found.files).push(file);
    }
  }
  found.files.sort();
  return found;
}

/** The nearest folder, from this one up, that is the top of a git work tree. */
export function repositoryOf(disk: Disk, folder: string): string | undefined {
  return [...upwardsFrom(folder)].find((above) => !('problem' in statOf(disk, path.join(above, '.git'))));
}

function ignoreFilesAbove(disk: Disk, start: string): IgnoreFile[] {
  const top = repositoryOf(disk, start);
  const above = [...upwardsFrom(start)].slice(1).filter((folder) => top && isInside(top, folder));
  const ignoreFiles = above.flatMap((folder) => ignoreFileIn(disk, folder));
  // Whoever names an ignored folder wants it checked.
  return isIgnored(ignoreFiles, start + path.sep) ? [] : ignoreFiles;
}

function ignoreFileIn(disk: Disk, folder: string): IgnoreFile[] {
  const source = readSource(disk, path.join(folder, '.gitignore'));
  if (!('text' in source)) return [];
  return [{ folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(source.text) }];
}

/** The nearest file that has an opinion decides. */
function isIgnored(ignoreFiles: IgnoreFile[], file: string): boolean {
  for (const { folder, patterns } of ignoreFiles) {
    const { ignored, unignored } = patterns.test(file.slice(path.join(folder, path.sep).length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function isLoop(disk: Disk, link: string): boolean {
  try {
    return isInside(disk.realpathSync(link), disk.realpathSync(path.dirname(link)));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ELOOP';
  }
}
