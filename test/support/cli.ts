import path from 'node:path';
import { execa, type Options } from 'execa';
import { projectRoot } from '../../scripts/toolchain.ts';

export const cliPath = path.join(projectRoot, 'dist', 'cli.js');

/** Runs the built `terradelve` command. A failing exit status is a result, not an exception. */
export function terradelve(args: string[], options: Options = {}) {
  return execa(process.execPath, [cliPath, ...args], { reject: false, ...options });
}
