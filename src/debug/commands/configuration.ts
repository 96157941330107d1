import * as disk from 'node:fs';
import { Files } from '../../analysis/files.ts';
import { callTree, type CallTree } from '../../module/call-tree.ts';
import type { Caller } from './caller.ts';

const files = new Files(disk);

/** The saved configuration that Terraform will read. */
export function configurationOf({ cwd, env }: Pick<Caller, 'cwd' | 'env'>): CallTree {
  return callTree(files.snapshot().workspace.module(cwd), env.TF_DATA_DIR || undefined);
}
