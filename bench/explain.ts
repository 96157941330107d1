// `terradelve explain` beside `grep -c`, on logs of 100 MB.
// Usage: npm run build && npx tsx bench/explain.ts [LOG…]. Without a log it makes its own, with real Terraform.
import { statSync } from 'node:fs';
import path from 'node:path';
import { logFile, realLogs, toleratedWarning } from './logs.ts';
import { cli, medians, peakMegabytes } from './measure.ts';

function ownLogs(): [name: string, file: string][] {
  const { apply, crash } = realLogs();
  const warning = (index: number): string => toleratedWarning(`aws_instance.app[${index % 1000}]`, 8);
  const tenKilobytes = apply.match(/[^]{10000}.*\n/g)!;
  return [
    ['trace', logFile(100e6, () => apply, crash)],
    ['trace with a warning every 10 kB', logFile(100e6, (i) => tenKilobytes[i % tenKilobytes.length] + warning(i))],
    ['nothing but warnings', logFile(100e6, warning)],
  ];
}

const given = process.argv.slice(2).map((file) => [path.basename(file), file] as const);
for (const [name, log] of given.length ? given : ownLogs()) {
  const [ours, grep] = medians(9, '.', [process.execPath, cli, 'explain', log], ['grep', '-c', 'panic:', log]);
  console.log(
    `explain, ${name} (${Math.round(statSync(log).size / 1e6)} MB): ${ours!.toFixed(0)} ms in ` +
      `${peakMegabytes('.', 'explain', log)} MB; grep -c ${grep!.toFixed(0)} ms; ${(ours! / grep!).toFixed(1)}x as long`,
  );
}
