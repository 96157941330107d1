import path from 'node:path';
import type { Source, Unreadable } from '../../src/module/files.ts';
import { Workspace } from '../../src/module/workspace.ts';

export type Files = Record<string, string | Unreadable>;

export const folder = path.resolve('/project');

/** The module in a folder that exists only in memory. A string alone is its main.tf. */
export function moduleOf(given: Files | string) {
  const files = typeof given === 'string' ? { 'main.tf': given } : given;
  const all = new Map(Object.entries(files).map(([name, text]) => [path.join(folder, name), text]));
  const read = (file: string): Source | Unreadable => {
    const text = all.get(file) ?? { problem: 'missing', reason: 'does not exist' };
    if (typeof text !== 'string') return text;
    return { path: file, text: text.replace(/^\uFEFF/, ''), encoding: text[0] === '\uFEFF' ? 'utf-8-bom' : undefined };
  };
  const list = (parent: string) => {
    const inside = [...all.keys()].filter((file) => file.startsWith(path.join(path.resolve(parent), path.sep)));
    const entries = inside.map((file) => path.relative(parent, file).split(path.sep));
    return [...new Map(entries.map(([name, more]) => [name, { name, isFolder: !!more }])).values()];
  };
  return new Workspace({ read, list }).module(folder);
}
