import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { shellOf } from '../../src/debug/commands/shells.ts';
import { Debugging, endSessions, untilGone, unwrapped } from '../support/debugging.ts';
import { configuration, copyOf, edit, probeProvider, sdkProvider } from '../support/providers.ts';
import { scratch } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const account = () =>
  configuration('dash', 'data "dash_account" "it" {}\noutput "name" { value = data.dash_account.it.name }\n');
const waiting = () =>
  configuration('probe', 'resource "probe_wait" "a" { file = "waiting" }\nresource "terraform_data" "done" {}');
const socketFolder = (session) =>
  path.dirname(Object.values<any>(JSON.parse(session.ready.env.TF_REATTACH_PROVIDERS))[0].Addr.String);
const stateOf = (session) => readFileSync(path.join(session.ready.cwd, 'terraform.tfstate'), 'utf8');

/** A session in the middle of an apply. */
async function applying(stage: 'paused' | 'running') {
  const session = await Debugging.launch({ provider: probeProvider, config: waiting() });
  if (stage === 'paused') await session.breakAt(path.join(probeProvider, 'provider', 'sdk.go'), 'os.Stat(file)');
  const apply = session.run('terraform', ['apply', '-auto-approve', '-no-color']);
  await until('the create', () => existsSync(path.join(session.ready.cwd, 'waiting')));
  if (stage === 'paused') await session.next('stopped');
  const [dlv, provider] = [/^dlv/, /^terraform-prov/].map((pattern) =>
    session.descendants().find(({ name }) => pattern.test(name)),
  );
  return { session, apply, dlv, provider };
}

describe('a debug session', () => {
  afterEach(endSessions);

  it('serves fifty commands, each with its own environment', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: account() });
    for (let n = 0; n < 50; n++) {
      const { stdout } = await session.run(n % 2 ? 'tofu' : 'terraform', ['plan', '-no-color'], {
        env: { DASH_ACCOUNT: `n${n}` },
      });
      assert.match(stdout, new RegExp(`name = "n${n}"`));
    }
    await until(
      'all but the spare process to end',
      () => session.descendants().filter(({ name }) => name === 'dlv').length <= 1,
    );
  });

  it('rebuilds on restart, keeps breakpoints, and never serves the old binary after a failed build', async () => {
    const provider = copyOf(sdkProvider, 'dé bug');
    const file = path.join(provider, 'internal', 'provider', 'data_source_account.go');
    const session = await Debugging.launch({ provider, config: account() });
    await session.breakAt(file, 'd.SetId');
    const plan = () => session.run('terraform', ['plan', '-no-color']);

    const cutShort = plan();
    await session.stopped();
    edit(file, '(*client).account', '(*client).account + "-edited"');
    const restarted = session.request('restart');
    assert.match(unwrapped((await cutShort).all), /session was restarted/);
    assert.deepEqual(await session.stopsOf(plan(), (stop) => stop.evaluate('account')), ['"demo-edited"']);
    await restarted;
    assert.deepEqual(await session.next('terradelve/ready'), session.ready);

    edit(file, '"-edited"', 'missing');
    await assert.rejects(
      session.request('restart'),
      /does not compile: .*data_source_account\.go:\d+:\d+: undefined: missing/,
    );
    assert.equal(session.all('terradelve/built').at(-1).errors[0].file, file);
    const refused = await plan();
    assert.deepEqual([refused.exitCode, /does not compile/.test(refused.all)], [1, true]);
    assert.equal((await session.run('terraform', ['version'])).exitCode, 0);

    edit(file, 'missing', '"-mended"');
    for (let n = 0; n < 20; n++) await session.request('restart');
    assert.deepEqual(await session.stopsOf(plan(), (stop) => stop.evaluate('account')), ['"demo-mended"']);
  });

  it('runs beside another session', async () => {
    const sessions = await Promise.all(
      ['a', 'b'].map((name) =>
        Debugging.launch({ provider: sdkProvider, config: account(), env: { DASH_ACCOUNT: name } }),
      ),
    );
    assert.deepEqual(await Promise.all(sessions.map((session) => session.apply())), [{ name: 'a' }, { name: 'b' }]);
  });

  it('keeps its sockets private, even with a very long TMPDIR', async () => {
    const TMPDIR = path.join(scratch(), 'long'.repeat(40));
    mkdirSync(TMPDIR);
    const session = await new Debugging({ TMPDIR }).launch({ provider: sdkProvider, config: account() });
    assert.equal(statSync(socketFolder(session)).mode & 0o777, 0o700);
    assert.deepEqual(await session.apply('terraform', { env: { TMPDIR } }), { name: 'demo' });
  });

  it('lets Terraform save its state when stopped in the middle of an apply', async () => {
    const { session, apply, dlv, provider } = await applying('running');
    await session.end();
    assert.match((await apply).all, /asked to stop/);
    assert.match(stateOf(session), /"id": "started"/);
    await untilGone([dlv, provider]);
    assert.equal(existsSync(socketFolder(session)), false);
    assert.match((await session.run('terraform', ['plan'])).all, /debug session of this terminal has ended/);
  });

  it('lets Terraform save its state when the editor dies in the middle of an apply', async () => {
    const { session, apply } = await applying('running');
    session.adapter.stdout.destroy();
    session.adapter.stdin.destroy();
    assert.match((await apply).all, /asked to stop/);
    assert.match(stateOf(session), /"id": "started"/);
    await untilGone([session.adapter]);
  });

  for (const stage of ['paused', 'running'] as const) {
    it(`leaves nothing running when the editor goes away while ${stage}`, async () => {
      const { session, apply, dlv, provider } = await applying(stage);
      session.adapter.stdin.end();
      await untilGone([dlv, provider, session.adapter]);
      assert.equal((await apply).exitCode, 1);
      assert.match(stateOf(session), /terraform_data/);
      assert.equal(existsSync(socketFolder(session)), false);
    });

    it(`leaves nothing running when the adapter is killed while ${stage}, and the next one sweeps its sockets`, async () => {
      const { session, apply, dlv, provider } = await applying(stage);
      session.adapter.kill('SIGKILL');
      await once(session.adapter, 'exit');
      await untilGone([dlv, provider]);
      assert.equal((await apply).exitCode, 1);
      await Debugging.launch({ provider: probeProvider, config: waiting() });
      assert.equal(existsSync(socketFolder(session)), false);
    });

    for (const victim of ['terraform', 'dlv', 'provider']) {
      it(`goes on after ${victim} is killed while ${stage}`, async () => {
        const { session, apply, dlv, provider } = await applying(stage);
        process.kill({ terraform: apply, dlv, provider }[victim].pid, 'SIGKILL');
        const { all } = await apply;
        if (victim !== 'terraform') assert.match(unwrapped(all), /ended during the call/);
        await untilGone([dlv, provider]);
        await until('the ready state', () => session.all('terradelve/status').at(-1).state === 'ready');
        assert.equal((await session.run('terraform', ['plan'], { cwd: waiting() })).exitCode, 0);
      });
    }
  }

  for (const victim of ['terraform', 'dlv', 'provider', 'adapter']) {
    it(`leaves nothing behind when ${victim} is killed while the provider is starting`, async () => {
      const session = await Debugging.launch({ provider: sdkProvider, config: account() });
      await session.breakAt(path.join(sdkProvider, 'main.go'), 'plugin.Serve(');
      const plan = session.run('terraform', ['plan']);
      const stop = await session.stopped();
      const [dlv, provider] = [/^dlv/, /^sdk-prov/].map((pattern) =>
        session.descendants().find(({ name }) => pattern.test(name)),
      );
      process.kill({ terraform: plan, dlv, provider, adapter: session.adapter }[victim].pid, 'SIGKILL');
      // Nothing tells Delve of this death until it resumes the process.
      if (victim === 'provider') await stop.resume();
      assert.notEqual((await plan).exitCode, 0);
      await untilGone([dlv, provider]);
      if (victim === 'adapter') return;
      await session.breakAt(path.join(sdkProvider, 'main.go'));
      assert.deepEqual(await session.apply(), { name: 'demo' });
    });
  }

  it('leaves no provider behind when Delve is killed while it loads one', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: account() });
    const plan = session.run('terraform', ['plan', '-no-color']);
    const named = (pattern: RegExp) => session.descendants().find(({ name }) => pattern.test(name));
    const dlv = await until('Delve', () => named(/^dlv/));
    const provider = await until('the provider', () => named(/^sdk-prov/));
    process.kill(dlv.pid, 'SIGKILL');
    await plan;
    await untilGone([provider]);
  });

  it('serves each shell, even after a profile has put the real Terraform first', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: account() });
    for (const [program, ...flags] of [
      ['bash', '-c'],
      ['zsh', '-fc'],
      ['fish', '--no-config', '-c'],
      ['pwsh', '-NoProfile', '-Command'],
    ]) {
      const shell = shellOf(program)!;
      const profile = shell.prependPath(shell.quote(path.dirname(which.sync('terraform'))));
      const script = `${profile}; ${shell.set('DASH_ACCOUNT', shell.quote(program))}; terraform plan -no-color`;
      assert.match((await session.run(program, [...flags, script])).all, new RegExp(`name = "${program}"`));
    }
  });
});
