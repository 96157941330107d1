import path from 'node:path';
import type { Workspace } from '../module/workspace.ts';

const MAX_LEVELS = 8;
const LEVELS_WITHOUT_GIT = 3;

/**
 * The folders from this one up to the top of its repository. Outside a repository the top is a guess: the highest near
 * folder with configuration in or directly under it.
 */
export function repositoryOf(workspace: Workspace, folder: string): { folders: string[]; root: string } {
  const folders = [folder];
  for (let at = folder; folders.length <= MAX_LEVELS; folders.push((at = path.dirname(at)))) {
    const names = workspace.list(at).map(({ name }) => name);
    if (names.some((name) => /^\.(?:git|github|gitlab-ci\.yml)$/.test(name))) return { folders, root: at };
    if (at === path.dirname(at)) break;
  }
  const near = folders.slice(0, LEVELS_WITHOUT_GIT);
  return { folders: near, root: near.find((at) => modulesUnder(workspace, at, 2).length) ?? folder };
}

/** The folders with configuration at or below one, not counting those inside another. */
export function modulesUnder(workspace: Workspace, folder: string, depth: number): string[] {
  const entries = workspace.list(folder);
  if (entries.some(({ name }) => /\.(?:tf|tofu)(?:\.json)?$/.test(name))) return [folder];
  if (depth === 0) return [];
  return entries
    .filter(({ name, isFolder }) => isFolder && !/^\.|^(?:node_)?modules$/.test(name))
    .slice(0, 100)
    .flatMap(({ name }) => modulesUnder(workspace, path.join(folder, name), depth - 1));
}
