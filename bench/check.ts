// `terradelve check` beside `tflint --recursive`.
// Usage: npm run build && npx tsx bench/check.ts [--runs N] [FOLDER…]. Without a folder it generates two.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { execaSync } from 'execa';
import { requirePrograms } from '../scripts/toolchain.ts';
import { generate } from './generated.ts';
import { cli, percentile, terraformFiles } from './measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' } },
});
requirePrograms('tflint');

function milliseconds(cwd: string, program: string, args: string[]): number {
  const { durationMs, stdout, stderr } = execaSync(program, args, { cwd, reject: false });
  if (!stdout.startsWith('{')) throw new Error(`${program} gave no result in ${cwd}: ${stderr}`);
  return durationMs;
}

function peakMegabytes(cwd: string): number {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const { stderr } = execaSync(process.execPath, ['--import', probe, cli, 'check'], { cwd, reject: false });
  return Number(stderr.split('\n').at(-1)) / 1024;
}

const folders = positionals.length
  ? positionals.map((folder) => [path.basename(folder), path.resolve(folder)] as const)
  : ([
      ['generated, small', generate(5, [200, 100, 100])],
      ['generated, large', generate(100, [400, 200, 100, 100])],
    ] as const);

for (const [name, folder] of folders) {
  // This run also warms the file cache.
  const megabytes = peakMegabytes(folder);
  const samples = Array.from({ length: Number(values.runs) }, () => ({
    ours: milliseconds(folder, process.execPath, [cli, 'check', '--format', 'json']),
    theirs: milliseconds(folder, 'tflint', ['--recursive', '--format', 'json']),
  }));
  const ours = percentile(
    samples.map((sample) => sample.ours),
    50,
  );
  const theirs = percentile(
    samples.map((sample) => sample.theirs),
    50,
  );
  const lines = terraformFiles(folder).reduce((sum, { lines }) => sum + lines, 0);
  console.log(
    `check, ${name} (${lines} lines): ${ours.toFixed(0)} ms in ${megabytes.toFixed(0)} MB; ` +
      `tflint --recursive ${theirs.toFixed(0)} ms; ${(theirs / ours).toFixed(1)}x`,
  );
}
