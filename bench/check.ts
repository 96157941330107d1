// `terradelve check` beside `tflint --recursive`.
// Usage: npm run build && npx tsx bench/check.ts [--runs N] [FOLDER…]. Without a folder it generates two.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { requirePrograms } from '../scripts/toolchain.ts';
import { generate } from './generated.ts';
import { cli, medians, peakMegabytes, terraformFiles } from './measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' } },
});
requirePrograms('tflint');

const folders = positionals.length
  ? positionals.map((folder) => [path.basename(folder), path.resolve(folder)] as const)
  : ([
      ['generated, small', generate(5, [200, 100, 100])],
      ['generated, large', generate(100, [400, 200, 100, 100])],
    ] as const);

for (const [name, folder] of folders) {
  // This run also warms the caches of files and of bytecode.
  const megabytes = peakMegabytes(folder, 'check');
  const [ours, theirs] = medians(
    Number(values.runs),
    folder,
    [process.execPath, cli, 'check', '--format', 'json'],
    ['tflint', '--recursive', '--format', 'json'],
  ) as [number, number];
  const lines = terraformFiles(folder).reduce((sum, { lines }) => sum + lines, 0);
  console.log(
    `check, ${name} (${lines} lines): ${ours.toFixed(0)} ms in ${megabytes} MB; ` +
      `tflint --recursive ${theirs.toFixed(0)} ms; ${(theirs / ours).toFixed(1)}x`,
  );
}
