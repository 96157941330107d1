import path from 'node:path';

/** A folder and each one above it, nearest first. */
export function* upwardsFrom(folder: string): Generator<string> {
  for (let next = folder, last = ''; next !== last; last = next, next = path.dirname(next)) yield next;
}

export const isInside = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** A relative path with forward slashes, as ignore files, Terraform and reports write it. */
export const relativePath = (folder: string, file: string): string =>
  path.relative(folder, file).replaceAll(path.sep, '/');
