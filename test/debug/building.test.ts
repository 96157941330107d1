import assert from 'node:assert/strict';
import { chmodSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Debugging, endSessions, untilGone } from '../support/debugging.ts';
import { configuration, copyOf, edit, sdkProvider } from '../support/providers.ts';
import { scratch } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const account = () =>
  configuration('dash', 'data "dash_account" "it" {}\noutput "name" { value = data.dash_account.it.name }\n');

/** A session whose rebuild is held in the linker, with a spare process loaded and a plan waiting for the build. */
async function rebuilding() {
  const gate = scratch({
    tool: '#!/bin/sh\ncd "${0%/*}"\ncase "$1 $2" in *link\\ -o) while [ -e hold ]; do : >held; sleep 0.05; done; esac\ncd "$OLDPWD"\nexec "$@"\n',
  });
  chmodSync(path.join(gate, 'tool'), 0o755);
  const provider = copyOf(sdkProvider);
  const session = await Debugging.launch({ provider, config: account(), buildFlags: [`-toolexec=${gate}/tool`] });
  const named = (pattern: RegExp) => session.descendants().find(({ name }) => pattern.test(name));
  await session.apply();
  const count = (pattern: RegExp) => session.descendants().filter(({ name }) => pattern.test(name)).length;
  await until('the spare process alone', () => count(/^dlv/) === 1 && named(/^sdk-prov/)?.state.startsWith('t'));

  writeFileSync(path.join(gate, 'hold'), '');
  const source = path.join(provider, 'internal', 'provider', 'data_source_account.go');
  edit(source, '(*client).account', '(*client).account + "-edited"');
  const restarted = session.request('restart');
  restarted.catch(() => {});
  await until('the linker', () => existsSync(path.join(gate, 'held')));
  const plan = session.run('terraform', ['plan', '-no-color']);
  await session.next('terradelve/status', ({ commands }) => commands.includes(plan.pid));
  const victims = {
    terraform: plan,
    dlv: named(/^dlv/),
    provider: named(/^sdk-prov/),
    go: named(/^go$/),
    adapter: session.adapter,
  };
  return { session, restarted, plan, victims, release: () => rmSync(path.join(gate, 'hold')) };
}

/** A launch that has a long build before it. */
async function compilingEverything() {
  const session = new Debugging();
  await session.request('initialize');
  const launched = session.request('launch', { provider: sdkProvider, config: account(), buildFlags: ['-a'] });
  await until('the compiler', () => session.descendants().some(({ name }) => name === 'compile'));
  return { session, launched, building: session.descendants() };
}

describe('a debug session that is building', () => {
  afterEach(endSessions);

  for (const victim of ['terraform', 'dlv', 'provider']) {
    it(`goes on after ${victim} is killed`, async () => {
      const { session, restarted, plan, victims, release } = await rebuilding();
      process.kill(victims[victim].pid, 'SIGKILL');
      release();
      await restarted;
      if (victim !== 'terraform') assert.match((await plan).all, /name += "demo" -> "demo-edited"/);
      await untilGone([victims.dlv, victims.provider]);
      assert.deepEqual(await session.apply(), { name: 'demo-edited' });
    });
  }

  it('says that the build was killed, and builds again on restart', async () => {
    const { session, restarted, plan, victims, release } = await rebuilding();
    process.kill(victims.go.pid, 'SIGKILL');
    release();
    await assert.rejects(restarted, /`go build` was ended by SIGKILL/);
    assert.match((await plan).all, /`go build` was ended by SIGKILL/);
    await session.request('restart');
    assert.deepEqual(await session.apply(), { name: 'demo-edited' });
  });

  it('tells a waiting command when the adapter is killed', async () => {
    const { session, plan, release } = await rebuilding();
    const all = session.descendants();
    session.adapter.kill('SIGKILL');
    assert.match((await plan).all, /debug session of this terminal has ended/);
    release();
    await untilGone(all);
  });

  it('ends the compiler when stopped', async () => {
    const { session, launched, building } = await compilingEverything();
    await Promise.all([session.end(), assert.rejects(launched, /has ended/)]);
    await untilGone(building);
  });

  it('ends the compiler when the adapter is killed', async () => {
    const { session, building } = await compilingEverything();
    session.adapter.kill('SIGKILL');
    await untilGone(building);
    // A build that had run to its end would have left its binary.
    const output = /-o (\S+)/.exec(building.find(({ name }) => name === 'go').command)[1];
    assert.equal(existsSync(output), false);
  });
});
