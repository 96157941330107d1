// Usage: npx tsx bench/debug.ts [PROVIDER] [--type TYPE --arguments HCL] [--provider-arguments HCL] [--runs N]
// With a resource type, both sides stop in its first plan call, and replay and long plans are timed too.
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { projectRoot } from '../scripts/toolchain.ts';
import { addressesInSource, formatAddress } from '../src/provider/address.ts';
import { findImplementation } from '../src/provider/go/implementation.ts';
import { mainPackageAt } from '../src/provider/go/main-package.ts';
import type { Endpoint, Protocol } from '../src/provider/handshake.ts';
import { dial, unary } from '../src/provider/protocol/grpc.ts';
import { pathOf } from '../src/provider/protocol/methods.ts';
import { parseReattach } from '../src/provider/reattach.ts';
import { seconds, workFolder } from './debug/setup.ts';
import { PlainDelve, Terradelve, type Side, type Subject } from './debug/sides.ts';
import { percentile } from './measure.ts';

const text = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { type: text, arguments: text, 'provider-arguments': text, runs: { ...text, default: '5' } },
});
const example = { type: 'dash_folder', arguments: 'title = "n${count.index}"' };
const options = positionals[0] ? values : { ...example, ...values };
const work = workFolder();

// The provider is edited, so this works on a copy.
const original = mainPackageAt(path.resolve(positionals[0] ?? path.join(projectRoot, 'examples', 'sdk-provider')));
const copy = path.join(work, path.basename(original.moduleFolder));
cpSync(original.moduleFolder, copy, { recursive: true });
const main = mainPackageAt(path.join(copy, path.relative(original.moduleFolder, original.folder)));
const address = addressesInSource(main)[0] ?? { namespace: 'bench', type: 'provider' };

function configuration(count: number): string {
  const folder = path.join(work, `config-${count}`);
  const blocks = [
    `terraform {\n required_providers {\n  ${address.type} = { source = "${formatAddress(address)}" }\n }\n}`,
    `provider "${address.type}" {\n${options['provider-arguments'] ?? ''}\n}`,
    options.type ? `resource "${options.type}" "each" {\n count = ${count}\n ${options.arguments ?? ''}\n}` : '',
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'main.tf'), blocks.join('\n'));
  return folder;
}

console.error("Warming Go's ordinary build cache…");
const subjectIn = (cache: string): Subject => ({
  folder: main.folder,
  address,
  functions: ([5, 6] as const).map(
    (protocol) =>
      `tf${protocol}server.(*server).${path.basename(pathOf(protocol, options.type ? 'PlanResourceChange' : 'GetProviderSchema'))}`,
  ),
  env: { GOCACHE: path.join(work, cache), XDG_CACHE_HOME: path.join(work, `${cache}-home`) },
});
const [theirs, ours] = [subjectIn('theirs'), subjectIn('ours')];
await execa('go', ['build', '-o', path.join(work, 'ordinary')], {
  cwd: main.folder,
  env: theirs.env,
  stderr: 'inherit',
});
cpSync(theirs.env.GOCACHE!, ours.env.GOCACHE!, { recursive: true });

/** Nobody types the next command at once, and neither side should pay for what the other still does. */
const atRest = (job: () => Promise<unknown>): Promise<number> => setTimeout(2000).then(() => seconds(job));

/** Runs the jobs in turn, several times, and gives the median of each. */
async function medians(jobs: (() => Promise<number>)[], runs = Number(options.runs)): Promise<number[]> {
  const samples = jobs.map((): number[] => []);
  for (let run = 0; run < runs; run++) for (const [index, job] of jobs.entries()) samples[index]!.push(await job());
  return samples.map((each) => percentile(each, 50));
}

function report(name: string, [plain = 0, terradelve = 0]: number[]): void {
  console.log(
    `${name.padEnd(44)} dlv dap ${plain.toFixed(2)} s, Terradelve ${terradelve.toFixed(2)} s: ${(plain / terradelve).toFixed(2)}x`,
  );
}

async function toBreakpoint(side: Side, config: string, start: () => Promise<unknown>): Promise<number> {
  let endPlan: (() => Promise<unknown>) | undefined;
  const time = await atRest(async () => (endPlan = await start().then(() => side.reachBreakpoint(config))));
  await endPlan?.();
  return time;
}

const launched = (side: Side, config: string): Promise<number> =>
  toBreakpoint(side, config, () => side.launch(config)).finally(() => side.end());

const one = configuration(1);
const launches = [() => launched(new PlainDelve(theirs), one), () => launched(new Terradelve(ours), one)];
report('First launch to breakpoint', await medians(launches, 1));
report('Launch with nothing changed', await medians(launches));

const [implementation] = options.type ? await findImplementation(main.moduleFolder, options.type, 'resource') : [];
const edited =
  implementation?.file ??
  path.join(
    main.folder,
    readdirSync(main.folder).find((name) => /(?<!_test)\.go$/.test(name))!,
  );
let edits = 0;
const afterEdit = (job: () => Promise<number>) => (): Promise<number> => {
  appendFileSync(edited, `\nfunc init() { _ = len("${++edits}") }\n`);
  return job();
};

const hundred = configuration(100);
const session = new Terradelve(ours);
await session.launch(hundred);
const editJobs = [
  () => launched(new PlainDelve(theirs), hundred),
  () => toBreakpoint(session, hundred, () => session.send('restart', {})),
];
if (options.type) editJobs.push(replayed);
const [plain = 0, restarted = 0, replay] = await medians(editJobs.map(afterEdit));
report('Edit to breakpoint, with Terraform', [plain, restarted]);
if (replay) report('Edit to breakpoint, with replay', [plain, replay]);

async function replayed(): Promise<number> {
  await setTimeout(2000);
  const { id } = session.calls.findLast(({ operation }) => operation === 'plan')!;
  let ended: Promise<unknown> | undefined;
  const time = await seconds(() =>
    Promise.race([once(session, 'stopped'), (ended = session.send('terradelve/replay', { id }))]),
  );
  await session.send('continue', { threadId: 0 });
  await ended;
  return time;
}

const delve = new PlainDelve({ ...theirs, functions: [] });
await delve.launch(one);
await session.breakOn([]);

async function millisecondsPerCall(endpoint: Endpoint, protocol: Protocol): Promise<number> {
  const grpc = await dial(endpoint);
  const call = (): Promise<number> => seconds(() => unary(grpc, pathOf(protocol, 'StopProvider')));
  await medians([call], 200);
  return (await medians([call], 1000).finally(() => grpc.destroy()))[0]! * 1000;
}
const { Addr } = Object.values(parseReattach(session.env.TF_REATTACH_PROVIDERS))[0]!;
const direct = await millisecondsPerCall(delve.handshake!, delve.handshake!.protocol);
const relayed = await millisecondsPerCall(
  { network: Addr.Network as 'unix', address: Addr.String },
  delve.handshake!.protocol,
);
console.log(`${'One call'.padEnd(44)} direct ${direct.toFixed(2)} ms, through the relay ${relayed.toFixed(2)} ms`);
console.log(`${"The adapter's peak memory".padEnd(44)} ${session.megabytes.toFixed(0)} MB`);

if (options.type) {
  const large = configuration(500);
  report(
    'Plan of 500 resources, no breakpoint',
    await medians([delve, session].map((side) => () => atRest(() => side.plan(large)))),
  );
  while (new Set(session.calls.map(({ id }) => id)).size < 10_000) await session.plan(large);
  const page = await seconds(() =>
    session.send('terradelve/resources', { ids: session.calls.slice(-200).map(({ id }) => id) }),
  );
  console.log(
    `${'After 10,000 calls'.padEnd(44)} ${session.megabytes.toFixed(0)} MB; a page of the timeline in ${(page * 1000).toFixed(0)} ms`,
  );
}
await Promise.all([delve.end(), session.end()]);
