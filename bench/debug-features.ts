// Each request of the debug adapter, on configurations of three sizes. Usage: npx tsx bench/debug-features.ts
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { execa } from 'execa';
import { projectRoot } from '../scripts/toolchain.ts';
import { Terradelve } from './debug/sides.ts';
import { seconds, workFolder } from './debug/setup.ts';

const folder = path.join(projectRoot, 'examples', 'sdk-provider');
const work = workFolder();
const table: Record<string, Record<string, number>> = {};

for (const size of [20, 200, 2000]) {
  const cwd = path.join(work, String(size));
  const file = path.join(cwd, 'main.tf');
  const blocks = Array.from({ length: size }, (_, n) => `resource "dash_folder" "f${n}" { title = "folder ${n}" }`);
  const requirement = 'terraform {\n required_providers {\n  dash = { source = "example.com/terradelve/dash" }\n }\n}';
  mkdirSync(cwd);
  writeFileSync(file, [...blocks, requirement].join('\n'));

  const session = new Terradelve({
    folder,
    address: { namespace: 'terradelve', type: 'dash' },
    functions: [],
    env: {},
  });
  const time = async (name: string, job: () => Promise<unknown>): Promise<void> =>
    void ((table[name] ??= {})[`${size} blocks, ms`] = Math.round((await seconds(job)) * 1000));
  const ask = async <Body>(command: string, args: object): Promise<Body> =>
    (await session.send(command, args)).body as Body;
  const breakOnBlock = (...conditions: string[]): Promise<unknown> =>
    ask('setBreakpoints', {
      source: { path: file },
      breakpoints: conditions.map((condition) => ({ line: size, condition })),
    });
  const nextStop = async (): Promise<{ threadId: number }> =>
    ((await once(session, 'stopped')) as { body: { threadId: number } }[])[0]!.body;
  const showStop = async (stop: object): Promise<unknown> => {
    await ask('threads', {});
    const { stackFrames } = await ask<DebugProtocol.StackTraceResponse['body']>('stackTrace', stop);
    const { scopes } = await ask<DebugProtocol.ScopesResponse['body']>('scopes', { frameId: stackFrames[0]!.id });
    return Promise.all(scopes.map(({ variablesReference }) => ask('variables', { variablesReference })));
  };

  await session.launch(cwd);
  await session.plan(cwd);
  await time('Restart, nothing changed', () => ask('restart', {}));
  await time('Set a breakpoint on a block', () => breakOnBlock('create'));
  const apply = execa('terraform', ['apply', '-auto-approve'], { cwd, env: session.env, stdout: 'ignore' });
  const stop = await nextStop();
  await time('Show a stop: threads, stack and variables', () => showStop(stop));
  await time('Step', () => Promise.all([nextStop(), ask('next', stop)]));
  await ask('continue', stop);
  await apply;

  await breakOnBlock();
  await time('Refresh and plan', () => session.plan(cwd));
  await breakOnBlock('read');
  await time('The same, through a block breakpoint', () =>
    Promise.all([session.plan(cwd), nextStop().then((next) => ask('continue', next))]),
  );
  await breakOnBlock();

  await session.plan(cwd);
  const ids = [...new Set(session.calls.map(({ id }) => id))].slice(-200);
  const { id } = session.calls.findLast(({ operation }) => operation === 'plan')!;
  await time('Name 200 calls in the timeline', () => ask('terradelve/resources', { ids }));
  await time("Show a call's values", () => ask('terradelve/call', { id }));
  await time('Replay a call', () => ask('terradelve/replay', { id }));
  await session.end();
}
console.table(table);
