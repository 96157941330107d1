import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { hostOf } from '../../src/invocations/file-names.ts';
import { loadHost } from '../../src/invocations/hosts.ts';
import { flat } from '../../src/invocations/text.ts';
import { workspaceOf } from './values.ts';

/** The commands of a script's first pass, as plain strings. */
export async function commandsOf(file: string) {
  const { passes } = (await loadHost(hostOf(file), file))(workspaceOf(), readFileSync(file, 'utf8'));
  return passes[0].map(({ args, env, cwd, locate }) => ({
    args: args?.map(({ text }) => flat(text)),
    env: Object.fromEntries([...env].map(([name, { text }]) => [name, flat(text)])),
    cwd: cwd && locate(cwd),
  }));
}

/** Runs real Terraform as we trace a file to run it, for hosts that cannot be run here. */
export async function runTraced(folder: string) {
  const isScript = (file) => hostOf(file) && (hostOf(file) !== 'shell' || /\.\w+$/.test(file));
  const name = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find(isScript);
  const { args = ['plan'], env, cwd } = (await commandsOf(path.join(folder, name))).at(-1);
  return (await execa('terraform', args, { cwd, env, all: true, reject: false, stdin: 'ignore' })).all;
}
