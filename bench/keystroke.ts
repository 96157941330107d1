// Keystroke to diagnostics: `terradelve lsp` beside `tflint --langserver`, typing in a folder's longest file.
// Usage: npm run build && npx tsx bench/keystroke.ts [--keys N] [FOLDER…]. Without a folder it generates one.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { requirePrograms } from '../scripts/toolchain.ts';
import { LspClient } from '../test/support/lsp.ts';
import { generate } from './generated.ts';
import { cli, percentile, terraformFiles } from './measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keys: { type: 'string', default: '100' } },
});
requirePrograms('tflint');

/** Both tools report this line, as an unused local and as broken JSON. It goes first, so that all else moves. */
const typed = (keys: number): string => `locals { typed = jsondecode("[\\"${'x'.repeat(keys)}\\",]") }\n`;

async function latencies(file: string, program: string, args: string[]): Promise<number[]> {
  const text = readFileSync(file, 'utf8');
  const client = await LspClient.start(program, args, path.dirname(file));
  await client.type(file, typed(0) + text);
  const samples: number[] = [];
  for (let keys = 1; keys <= Number(values.keys); keys++) {
    // A fast typist's pause.
    await setTimeout(60);
    const start = performance.now();
    const { diagnostics } = await client.type(file, typed(keys) + text);
    samples.push(performance.now() - start);
    if (!diagnostics.some(({ range }) => range.start.line === 0)) throw new Error(`${program} missed the typed line.`);
  }
  await client.stop();
  return samples;
}

const summary = (samples: number[]): string =>
  `p50 ${percentile(samples, 50).toFixed(1)} ms, p95 ${percentile(samples, 95).toFixed(1)} ms`;

for (const folder of positionals.length ? positionals : [generate(1, [3000, ...Array<number>(29).fill(100)])]) {
  const files = terraformFiles(path.resolve(folder));
  const { file, lines } = files[0]!;
  const siblings = files.filter((other) => path.dirname(other.file) === path.dirname(file)).length;
  const ours = await latencies(file, process.execPath, [cli, 'lsp']);
  const theirs = await latencies(file, 'tflint', ['--langserver']);
  console.log(
    `keystroke, ${path.basename(file)} (${lines} lines, in a module of ${siblings} files): ${summary(ours)}; ` +
      `tflint --langserver ${summary(theirs)}; ${(percentile(theirs, 95) / percentile(ours, 95)).toFixed(1)}x at p95`,
  );
}
