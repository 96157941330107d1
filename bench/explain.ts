// Times `terradelve explain` beside `grep -c` on a 100 MB trace log, and `terradelve moved` on large plans.
// Usage, after `npm run build`: npx tsx bench/explain.ts [LOG]. Without LOG, real Terraform writes one.
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { projectRoot, requirePrograms } from '../scripts/toolchain.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'terradelve-bench-'));
const cli = path.join(projectRoot, 'dist', 'cli.js');
const runs = 9;

/** The example's crash, after the trace of a real apply repeated up to the size. */
function traceLog(bytes: number): string {
  requirePrograms('go', 'terraform');
  const example = path.join(projectRoot, 'examples', 'sdk-provider');
  execaSync('go', ['build', '-o', `${folder}${path.sep}`, '.'], { cwd: example });
  const overrides = `"example.com/terradelve/dash" = ${JSON.stringify(folder)}`;
  writeFileSync(path.join(folder, 'rc'), `provider_installation {\n dev_overrides {\n ${overrides}\n }\n}\n`);
  const env = { TF_LOG: 'trace', TF_CLI_CONFIG_FILE: path.join(folder, 'rc'), CHECKPOINT_DISABLE: '1' };
  const terraform = (cwd: string, ...args: string[]): string =>
    `${execaSync('terraform', args, { cwd, env, all: true, reject: false }).all}\n`;
  const [requirements] = readFileSync(path.join(example, 'config', 'main.tf'), 'utf8').split('\n\n');
  writeFileSync(
    path.join(folder, 'main.tf'),
    `${requirements}\nresource "dash_folder" "f" {\n count = 100\n title = count.index\n}\n`,
  );
  const good = Buffer.from(terraform(folder, 'apply', '-auto-approve'));
  const file = path.join(folder, 'trace.log');
  const handle = openSync(file, 'w');
  for (let size = 0; size < bytes; size += good.length) writeSync(handle, good.subarray(0, bytes - size));
  writeSync(handle, `\n${terraform(path.join(example, 'config'), 'plan')}`);
  closeSync(handle);
  return file;
}

/** A plan in which a list of buckets and one of identical tokens go from count to for_each. */
function plan(changes: number): string {
  const entries = Array.from({ length: changes / 2 }, (_, index) => {
    const isBucket = index % 5 > 0;
    const block = isBucket ? 'aws_s3_bucket.data' : 'random_password.token';
    const values = isBucket
      ? { bucket: `data-${index}`, force_destroy: false, tags: { team: `team-${index % 40}`, env: 'prod' } }
      : { length: 32, special: true };
    return [
      { address: `${block}[${index}]`, change: { actions: ['delete'], before: { ...values, id: `id-${index}` } } },
      { address: `${block}["k${index}"]`, change: { actions: ['create'], after: values, after_unknown: { id: true } } },
    ];
  });
  const file = path.join(folder, `plan-${changes}.json`);
  writeFileSync(file, JSON.stringify({ format_version: '1.2', resource_changes: entries.flat() }));
  return file;
}

/** The median milliseconds of each command. They take turns, so that both meet the same load. */
function medians(...commands: string[][]): number[] {
  const times = commands.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    commands.forEach(([program, ...args], index) => {
      const { durationMs, exitCode, stderr } = execaSync(program!, args, { reject: false });
      if (exitCode !== 0 && exitCode !== 1) throw new Error(stderr);
      times[index]!.push(durationMs);
    });
  }
  return times.map((list) => Math.round(list.sort((a, b) => a - b)[runs >> 1]!));
}

function peakMegabytes(...args: string[]): number {
  const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  return Math.round(
    Number(execaSync(process.execPath, ['--import', report, cli, ...args], { reject: false }).stderr) / 1024,
  );
}

try {
  const log = process.argv[2] ?? traceLog(100e6);
  const [ours, grep] = medians([process.execPath, cli, 'explain', log], ['grep', '-c', 'panic:', log]) as [
    number,
    number,
  ];
  console.log(
    `explain, ${Math.round(statSync(log).size / 1e6)} MB: ${ours} ms, ${peakMegabytes('explain', log)} MB at its peak`,
  );
  console.log(`grep -c panic: ${grep} ms, so explain takes ${(ours / grep).toFixed(1)}x as long`);
  for (const changes of [10_000, 40_000])
    console.log(`moved, ${changes} changes: ${medians([process.execPath, cli, 'moved', plan(changes)])[0]} ms`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
