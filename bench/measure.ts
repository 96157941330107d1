import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { discover } from '../src/analysis/discovery.ts';
import { projectRoot } from '../scripts/toolchain.ts';

export const cli = path.join(projectRoot, 'dist', 'cli.js');

export function percentile(samples: number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1]!;
}

/** The median milliseconds of each command. They take turns, so that all meet the same load. */
export function medians(runs: number, cwd: string, ...commands: string[][]): number[] {
  const times = commands.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    commands.forEach(([program, ...args], index) => {
      const { durationMs, exitCode, stdout, stderr } = execaSync(program!, args, { cwd, reject: false });
      // tflint's status for findings is 2, and ours for a failure.
      if (!stdout || (program === process.execPath && exitCode === 2))
        throw new Error(`${program} failed in ${cwd}: ${stderr}`);
      times[index]!.push(durationMs);
    });
  }
  return times.map((samples) => percentile(samples, 50));
}

/** Of one run of a `terradelve` command. */
export function peakMegabytes(cwd: string, ...args: string[]): number {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const { stderr } = execaSync(process.execPath, ['--import', probe, cli, ...args], { cwd, reject: false });
  return Math.round(Number(stderr.split('\n').at(-1)) / 1024);
}

let temporary: string | undefined;

/** A new folder, which goes when the benchmark ends. */
export function temporaryFolder(): string {
  if (!temporary) {
    temporary = fs.mkdtempSync(path.join(tmpdir(), 'terradelve-bench-'));
    process.once('exit', () => fs.rmSync(temporary!, { recursive: true }));
  }
  return fs.mkdtempSync(temporary + path.sep);
}

/** The `.tf` files below a folder, longest first. */
export function terraformFiles(folder: string): { file: string; lines: number }[] {
  return discover(fs, folder, (file) => file.endsWith('.tf'))
    .files.filter((file) => fs.existsSync(file))
    .map((file) => ({ file, lines: fs.readFileSync(file, 'utf8').split('\n').length - 1 }))
    .sort((a, b) => b.lines - a.lines);
}
