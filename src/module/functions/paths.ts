import path from 'node:path';
import picomatch from 'picomatch';
import type { FileUse } from '../evaluation/observer.ts';
import { flatText, HOLE, piecesOf } from '../evaluation/pieces.ts';
import type { Scope } from '../evaluation/scope.ts';
import type { Evaluator } from '../evaluator.ts';
import { STRING } from '../types.ts';
import type { Value } from '../value.ts';
import type { Workspace } from '../workspace.ts';

const ANCHOR = /^path\.(module|root|cwd) (.*)$/s;
const MAX_ENTRIES = 5000;

/** `path.module` and its kin are unknown as text, since that depends on where Terraform runs. The id has the folder. */
export function pathValue(evaluator: Evaluator, name: string): Value {
  const { folder } = (name === 'module' ? evaluator : evaluator.root).module;
  return { kind: 'unknown', type: STRING, holds: 'plain', id: `path.${name} ${folder}` };
}

export interface Path {
  /** Absolute. It has a `HOLE` for each part that is unknown. */
  pattern: string;
  found: NonNullable<FileUse['found']>;
}

/** Nothing for a path that starts with an unknown, or that depends on the machine. */
export function pathOf(scope: Scope, value: Value | undefined): Path | undefined {
  const pieces = value && piecesOf(value)?.filter((piece) => piece.hole || piece.text);
  if (!pieces?.length) return undefined;
  // "./${path.module}/x" is "${path.module}/x".
  if (pieces[0]!.text === './' && pieces[1]) pieces.shift();
  const anchor = ANCHOR.exec(pieces[0]!.hole?.id ?? '');
  const rest = flatText(anchor ? pieces.slice(1) : pieces);
  if (anchor ? /^[^/\\]/.test(rest) : /^(?:[\uFFFC/\\~]|\w:)/.test(rest)) return undefined;
  const pattern = path.join(anchor?.[2] ?? scope.evaluator.root.module.folder, rest.replaceAll('\\', '/'));
  return { pattern, found: rest.includes(HOLE) ? 'guessed' : anchor?.[1] === 'module' ? 'exact' : 'relative' };
}

/** The files under a folder that match a glob, as relative paths. Nothing, if there are too many to look through. */
export function filesMatching(workspace: Workspace, folder: string, glob: string): string[] | undefined {
  const { base, glob: rest } = picomatch.scan(glob);
  const matches = picomatch(glob, { dot: true, nonegate: true, noextglob: true });
  const depth = rest.includes('**') ? 12 : rest.split('/').length;
  const found: string[] = [];
  const pending = [{ relative: rest ? base : path.posix.dirname(base), depth }];
  let seen = 0;
  for (const { relative, depth } of pending) {
    for (const { name, isFolder } of workspace.list(path.join(folder, relative))) {
      const entry = path.posix.join(relative, name);
      if (++seen > MAX_ENTRIES) return undefined;
      if (isFolder && depth > 1) pending.push({ relative: entry, depth: depth - 1 });
      else if (!isFolder && matches(entry)) found.push(entry);
    }
  }
  return found.sort();
}

/** The files that a path may name. A guess needs more to go on than the module's folder and an extension. */
export function candidatesFor(scope: Scope, { pattern, found }: Path): string[] {
  if (found !== 'guessed') return [pattern];
  const { module } = scope.evaluator;
  const folder = path.dirname(pattern.slice(0, pattern.indexOf(HOLE) + 1));
  const rest = pattern.slice(folder.length + 1).replaceAll(path.sep, '/');
  if (rest.endsWith(HOLE) || (folder === module.folder && /^\uFFFC\.(?:json|ya?ml)$/.test(rest))) return [];
  const glob = rest.replace(/[^\w./\uFFFC-]/g, '?').replace(/\uFFFC+/g, '*');
  return (filesMatching(module.workspace, folder, glob) ?? []).map((file) => path.join(folder, file));
}
