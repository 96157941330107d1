import type * as fs from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Source, Unreadable } from '../module/files.ts';

/** All the I/O that analysis does. Front ends pass `node:fs`. */
export type Disk = Pick<typeof fs, 'statSync' | 'readFileSync' | 'readdirSync' | 'realpathSync'>;

const maxMegabytes = 16;
export const maxFileSize = maxMegabytes * 2 ** 20;
export const tooLarge: Unreadable = { problem: 'too-large', reason: `is larger than ${maxMegabytes} MB` };
export const missing: Unreadable = { problem: 'missing', reason: 'does not exist' };

export function unreadable(error: unknown): Unreadable {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return missing;
  if (code === 'ELOOP') return { problem: 'unreadable', reason: 'is a symbolic link that leads back to itself' };
  const cause = code === 'EACCES' || code === 'EPERM' ? 'permission denied' : code;
  return { problem: 'unreadable', reason: `cannot be read (${cause})` };
}

export function statOf(disk: Disk, path: string): fs.Stats | Unreadable {
  try {
    return disk.statSync(path, { throwIfNoEntry: false }) ?? missing;
  } catch (error) {
    return unreadable(error);
  }
}

export function isFolder(disk: Disk, path: string): boolean {
  const stat = statOf(disk, path);
  return !('problem' in stat) && stat.isDirectory();
}

export function readSource(disk: Disk, path: string, stat = statOf(disk, path)): Source | Unreadable {
  if ('problem' in stat) return stat;
  if (stat.isDirectory()) return { problem: 'folder', reason: 'is a folder' };
  // Reading a pipe or a device may never end.
  if (!stat.isFile()) return { problem: 'unreadable', reason: 'is not a regular file' };
  if (stat.size > maxFileSize) return tooLarge;
  try {
    return decode(path, disk.readFileSync(path));
  } catch (error) {
    return unreadable(error);
  }
}

export function decode(path: string, bytes: Buffer): Source | Unreadable {
  const marked = getBOMEncoding(bytes);
  if (marked) return { path, text: legacyHookDecode(bytes), encoding: marked === 'utf-8' ? 'utf-8-bom' : 'utf-16' };
  // Git's test. Invalid UTF-8 would be too strict: Terraform takes Latin-1 in a comment.
  if (bytes.subarray(0, 8000).includes(0)) return { problem: 'binary', reason: 'is binary, not text' };
  return { path, text: bytes.toString() };
}
