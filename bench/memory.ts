// The language server's memory over a long session of varied edits, and how much opening one file parses. Linux only.
// Usage: npm run build && npx tsx bench/memory.ts [--keys N] [FOLDER…]. Without a folder it generates 4,000 files.
import * as fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Files, type Snapshot } from '../src/analysis/files.ts';
import { Session } from '../src/analysis/session.ts';
import { LspClient, uriOf } from '../test/support/lsp.ts';
import { generate } from './generated.ts';
import { cli, percentile, terraformFiles } from './measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  // An hour of typing at 70 words a minute, with no pause.
  options: { keys: { type: 'string', default: '21000' } },
});
const openTabs = 20;

/** Typed a key at a time, so that most versions of a file have a syntax error. */
const snippets = [
  'locals {\n  typed = { for name, value in var.tags : lower(name) => "${value}-x" }\n}\n',
  'output "typed" {\n  value = jsondecode("{\\"a\\": [1, 2,]}")\n}\n',
  'resource "aws_sqs_queue" "typed" {\n  policy = <<-EOT\n    { "Id": "${local.name}" }\n  EOT\n}\n',
  'variable "typed" {\n  type = map(object({ size = optional(number, 1) }))\n}\n',
];
const requests = ['hover', 'completion', 'definition', 'codeAction', 'prepareRename'];

/** Whatever is parsed is read through a snapshot. */
async function parsedAtOpening(root: string, file: string): Promise<number> {
  const snapshots: Snapshot[] = [];
  const session = new Session(
    new (class extends Files {
      override snapshot(): Snapshot {
        snapshots.push(super.snapshot());
        return snapshots.at(-1)!;
      }
    })(fs),
  );
  session.roots = [root];
  session.setText(file, fs.readFileSync(file, 'utf8'));
  await session.diagnose();
  return new Set(snapshots.flatMap(({ stamps }) => [...stamps.keys()].filter((name) => name.endsWith('.tf')))).size;
}

function megabytes({ process: { pid } }: LspClient, field: 'VmHWM' | 'VmRSS'): number {
  const [, kilobytes] = new RegExp(`${field}:\\s*(\\d+)`).exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))!;
  return Math.round(Number(kilobytes) / 1024);
}

/** Types a snippet before one of the file's blocks, with a request now and then. Gives each key's milliseconds. */
async function typeInto(client: LspClient, file: string, visit: number): Promise<number[]> {
  const text = fs.readFileSync(file, 'utf8');
  const starts = [0, ...Array.from(text.matchAll(/(?<=^\}\r?\n)/gm), ({ index }) => index)];
  const [at, snippet] = [starts[visit % starts.length]!, snippets[visit % snippets.length]!];
  const samples: number[] = [];
  await client.type(file, text);
  for (let keys = 1; keys <= snippet.length; keys++) {
    const before = text.slice(0, at) + snippet.slice(0, keys);
    const start = performance.now();
    await client.type(file, before + text.slice(at));
    samples.push(performance.now() - start);
    if (keys % 8) continue;
    const lines = before.split('\n');
    const position = { line: lines.length - 1, character: lines.at(-1)!.length };
    await client.request(`textDocument/${requests[(keys / 8) % requests.length]}`, {
      textDocument: { uri: uriOf(file) },
      position,
      range: { start: position, end: position },
      context: { diagnostics: [] },
    });
  }
  await client.type(file, text);
  return samples;
}

for (const folder of positionals.length ? positionals : [generate(800, [1000, 200, 100, 100, 100])]) {
  const root = path.resolve(folder);
  const files = terraformFiles(root).map(({ file }) => file);
  const client = await LspClient.start(process.execPath, [cli, 'lsp'], root);
  const samples: number[] = [];
  const tabs = new Set<string>();
  let visits = 0;
  for (; samples.length < Number(values.keys); visits++) {
    // A prime stride goes all over the repository, starting with its longest file.
    const file = files[(visits * 7919) % files.length]!;
    samples.push(...(await typeInto(client, file, visits)));
    const [oldest] = tabs.add(file);
    if (tabs.size > openTabs && tabs.delete(oldest!)) await client.close(oldest!);
  }
  const [peak, last] = [megabytes(client, 'VmHWM'), megabytes(client, 'VmRSS')];
  await client.stop();
  if (client.log.length) throw new Error(client.log[0]);
  console.log(
    `memory, ${positionals.length ? path.basename(root) : 'generated'} (${files.length} files): ` +
      `opening the longest parses ${await parsedAtOpening(root, files[0]!)}; ` +
      `${samples.length} keystrokes in ${visits} files, ${openTabs} open at a time: ` +
      `${peak} MB at the peak, ${last} MB at the end, p95 ${percentile(samples, 95).toFixed(1)} ms`,
  );
}
