import * as fs from 'node:fs';
import path from 'node:path';
import { discover } from '../src/analysis/discovery.ts';
import { projectRoot } from '../scripts/toolchain.ts';

export const cli = path.join(projectRoot, 'dist', 'cli.js');

export function percentile(samples: number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1]!;
}

/** The `.tf` files below a folder, longest first. */
export function terraformFiles(folder: string): { file: string; lines: number }[] {
  return discover(fs, folder, (file) => file.endsWith('.tf'))
    .files.filter((file) => fs.existsSync(file))
    .map((file) => ({ file, lines: fs.readFileSync(file, 'utf8').split('\n').length - 1 }))
    .sort((a, b) => b.lines - a.lines);
}
