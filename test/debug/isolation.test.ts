import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import which from 'which';
import { Debugging, endSessions, untilGone, unwrapped } from '../support/debugging.ts';
import { configuration, probeProvider } from '../support/providers.ts';
import { scratch } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const probing = () =>
  configuration('probe', 'data "probe_process" "it" {}\noutput "it" { value = data.probe_process.it }\n');
const waiting = () => configuration('probe', 'resource "probe_wait" "a" { file = "waiting" }');
const started = (config) => until('the create', () => existsSync(path.join(config, 'waiting')));

/** The debug terminal's PATH, with a script between the launcher and the real program. */
function withWrapper(session, cli) {
  const wrappers = scratch({ [cli]: `#!/bin/sh\nWHO=wrapper exec '${which.sync(cli)}' "$@"\n` });
  chmodSync(path.join(wrappers, cli), 0o755);
  return session.ready.env.PATH.replace(path.delimiter, `${path.delimiter}${wrappers}${path.delimiter}`);
}

function aliases(count) {
  const blocks = Array.from({ length: count }, (_, n) => [
    `provider "probe" {\n  alias = "a${n}"\n  name = "account-${n}"\n}`,
    `data "probe_process" "a${n}" {\n  provider = probe.a${n}\n  depends_on = [terraform_data.later]\n}`,
    `output "a${n}" { value = [data.probe_process.a${n}.name, data.probe_process.a${n}.id] }`,
  ]);
  return configuration('probe', ['resource "terraform_data" "later" {}', ...blocks.flat()].join('\n'));
}

describe('a provider under the debugger', () => {
  afterEach(endSessions);

  for (const cli of ['terraform', 'tofu']) {
    describe(`with ${cli}`, () => {
      it('gives each alias a process of its own', async () => {
        const count = cli === 'terraform' ? 10 : 2;
        const session = await Debugging.launch({ provider: probeProvider, config: aliases(count) });
        const outputs = await session.apply(cli);
        for (let n = 0; n < count; n++) assert.equal(outputs[`a${n}`][0], `account-${n}`);
        assert.equal(new Set(Object.values(outputs).map(([, pid]) => pid)).size, count);
        await untilGone(Object.values(outputs).map(([, pid]) => ({ pid: Number(pid) })));
      });

      it("has the command's environment and folder, and nothing of the adapter's", async () => {
        const session = await new Debugging({ ADAPTER_ONLY: '1' }).launch({
          provider: probeProvider,
          config: probing(),
        });
        const other = probing();
        const env = { AWS_PROFILE: 'stäging', 'TF_VAR_a-b': 'x=y\nz' };
        const { it: first } = await session.apply(cli, { env }, [`-chdir=${path.relative(session.ready.cwd, other)}`]);
        assert.equal(first.cwd, other);
        assert.deepEqual([first.env.AWS_PROFILE, first.env['TF_VAR_a-b']], Object.values(env));
        const added = Object.keys(first.env).filter(
          (name) => !(name in process.env || name in env || /PLUGIN_/.test(name)),
        );
        assert.deepEqual(added, []);
        assert.equal(first.env.PATH, process.env.PATH);

        const { it: second } = await session.apply(cli);
        assert.deepEqual([second.cwd, second.env.AWS_PROFILE], [session.ready.cwd, process.env.AWS_PROFILE]);
      });

      it('has the right environment when the CLI is called by its path, or through a wrapper', async () => {
        const session = await Debugging.launch({ provider: probeProvider, config: probing() });
        assert.equal((await session.apply(which.sync(cli), { env: { WHO: 'path' } })).it.env.WHO, 'path');

        const PATH = withWrapper(session, cli);
        assert.equal((await session.apply(cli, { env: { WHO: 'terminal', PATH } })).it.env.WHO, 'wrapper');
        assert.doesNotMatch(session.console, /without reaching/);
      });

      it('refuses a command whose environment cannot be learnt, unless told to use its own', async () => {
        const overTcp = (args) =>
          new Debugging({ TERRADELVE_TRANSPORT: 'tcp', WHO: 'session' }).launch({
            provider: probeProvider,
            config: probing(),
            ...args,
          });
        const session = await overTcp({});
        assert.match(session.ready.env.TF_REATTACH_PROVIDERS, /"tcp","String":"127\.0\.0\.1:/);
        assert.equal((await session.apply(cli, { env: { WHO: 'terminal' } })).it.env.WHO, 'terminal');
        const refused = await session.run(which.sync(cli), ['plan', '-no-color']);
        assert.equal(refused.exitCode, 1);
        assert.match(unwrapped(refused.all), /environment could not be learnt.*"useSessionEnv"/);

        const wrapped = await session.run(cli, ['plan', '-no-color'], { env: { PATH: withWrapper(session, cli) } });
        assert.equal(wrapped.exitCode, 1);
        assert.match(unwrapped(wrapped.all), /runs through a script.*"cli"/);

        const optedIn = await overTcp({ useSessionEnv: true });
        const beforeScript = { WHO: 'terminal', PATH: withWrapper(optedIn, cli) };
        assert.equal((await optedIn.apply(cli, { env: beforeScript })).it.env.WHO, 'terminal');
        const { it } = await optedIn.apply(which.sync(cli), { env: { WHO: 'terminal' } });
        assert.equal(it.env.WHO, 'session');
        await untilGone([{ pid: Number(it.id) }]);
      });

      it("hears its own command's Ctrl-C, and no other's", async () => {
        const configs = [waiting(), waiting()];
        const session = await Debugging.launch({ provider: probeProvider, config: configs[0] });
        const [interrupted, other] = configs.map((cwd) => session.run(cli, ['apply', '-auto-approve'], { cwd }));
        await Promise.all(configs.map(started));
        interrupted.kill('SIGINT');
        assert.match((await interrupted).all, /asked to stop/);
        rmSync(path.join(configs[1], 'waiting'));
        assert.equal((await other).exitCode, 0);
      });

      it('hears Ctrl-C on resume when it is paused', async () => {
        const session = await Debugging.launch({ provider: probeProvider, config: waiting() });
        await session.breakAt(path.join(probeProvider, 'provider', 'sdk.go'), 'd.SetId("started")');
        const apply = session.run(cli, ['apply', '-auto-approve']);
        let printed = '';
        apply.stdout.on('data', (chunk) => (printed += chunk));
        const stop = await session.stopped();
        apply.kill('SIGINT');
        await until('the interrupt', () => /Stopping operation/.test(printed));
        await stop.resume();
        assert.match((await apply).all, /asked to stop/);
        assert.match(readFileSync(path.join(session.ready.cwd, 'terraform.tfstate'), 'utf8'), /"id": ?"started"/);
      });
    });
  }

  it('starts afresh for each command, also in a folder that was made anew', async () => {
    const session = await Debugging.launch({ provider: probeProvider, config: probing() });
    const env = { XDG_CONFIG_HOME: '/mine', CGO_CFLAGS: '-O1' };
    const seen = [await session.apply('terraform', { env }), await session.apply('terraform', { env })];
    await until('a spare process', () =>
      session.descendants().some(({ pid, name }) => /^terraform-prov/.test(name) && pid > seen[1].it.id),
    );
    rmSync(session.ready.cwd, { recursive: true });
    renameSync(probing(), session.ready.cwd);
    seen.push(await session.apply('terraform', { env }));
    assert.equal(new Set(seen.map(({ it }) => it.id)).size, 3);
    for (const { it } of seen)
      assert.deepEqual([it.cwd, it.env.XDG_CONFIG_HOME, it.env.CGO_CFLAGS], [session.ready.cwd, '/mine', '-O1']);
  });

  it("does not take a proxy's environment for the command's", async () => {
    const session = await Debugging.launch({ provider: probeProvider, config: probing() });
    const relay = Object.values<any>(JSON.parse(session.ready.env.TF_REATTACH_PROVIDERS))[0].Addr.String;
    const address = path.join(scratch(), 'proxy');
    const proxy = createServer((socket) =>
      socket
        .on('error', () => {})
        .pipe(connect(relay).on('error', () => {}))
        .pipe(socket),
    ).listen(address);
    await once(proxy, 'listening');
    const env = { TF_REATTACH_PROVIDERS: session.ready.env.TF_REATTACH_PROVIDERS.replaceAll(relay, address) };
    const { all } = await session.run(which.sync('terraform'), ['plan', '-no-color'], { env });
    proxy.close();
    assert.match(unwrapped(all), /environment could not be learnt/);
  });

  it('refuses more processes than the limit', async () => {
    const session = await Debugging.launch({ provider: probeProvider, config: aliases(3), maxProcesses: 2 });
    const { all, exitCode } = await session.run('terraform', ['plan', '-no-color']);
    assert.equal(exitCode, 1);
    assert.match(unwrapped(all), /limit of 2 live provider processes.*"maxProcesses"/);
    assert.equal(Object.keys(await session.apply('terraform', { cwd: aliases(2) })).length, 2);
  });

  it('passes large replies, and prints more than a pipe holds', async () => {
    const text =
      'data "probe_process" "it" {\n  count = 2\n  size = 21000000\n}\noutput "sizes" { value = [for it in data.probe_process.it : sha1(it.bulk)] }';
    const session = await Debugging.launch({ provider: probeProvider, config: configuration('probe', text) });
    const { stdout } = await session.run('terraform', ['plan', '-no-color']);
    assert.equal(stdout.split(createHash('sha1').update('x'.repeat(21e6)).digest('hex')).length, 3);
    assert.match(session.console, /printed: é\.{1000}/);
  });
});
