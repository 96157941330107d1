import path from 'node:path';
import type { Module } from '../../module/module.ts';
import { Workspace } from '../../module/workspace.ts';
import { decode, missing } from '../disk.ts';

/** The module that these files, all of one folder, make up. */
export function moduleFrom(folder: string, files: Map<string, Buffer>): Module {
  const entries = [...files.keys()].map((file) => ({ name: path.basename(file), isFolder: false }));
  const workspace = new Workspace({
    read: (file) => (files.has(file) ? decode(file, files.get(file)!) : missing),
    list: (other) => (other === folder ? entries : []),
  });
  return workspace.module(folder);
}
