import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'tdtest-')));
process.once('exit', () => rmSync(root, { recursive: true, force: true }));

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A new folder holding these files, removed when the tests end. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  return writeFiles(mkdtempSync(path.join(root, 'f')), files);
}
