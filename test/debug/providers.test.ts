import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { Debugging, endSessions } from '../support/debugging.ts';
import {
  configuration,
  copyOf,
  edit,
  frameworkProvider,
  probeProvider,
  requires,
  sdkProvider,
} from '../support/providers.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const account = 'data "dash_account" "it" {}\noutput "name" { value = data.dash_account.it.name }\n';
const accountGo = (provider) => path.join(provider, 'internal', 'provider', 'data_source_account.go');
const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

async function assertStops(session, file) {
  await session.breakAt(file, 'd.SetId');
  assert.deepEqual(await session.stopsOf(session.run('terraform', ['plan']), (stop) => stop.top.source.path), [file]);
}

describe('debugging an unchanged provider', () => {
  afterEach(endSessions);

  it("matches each command's address: a fork, a private registry, a child module, another name, none", async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: scratch() });
    const configurations = {
      fork: { 'main.tf': requires('dash', 'Upstream/dash') + account },
      privateRegistry: { 'main.tf': requires('dash', 'tf.corp.example:8443/team/dash') + account },
      renamed: { 'main.tf': requires('dash', 'me/dashboards') + account },
      implied: { 'main.tf': account },
      child: {
        'main.tf': 'module "c" { source = "./c" }\noutput "name" { value = module.c.name }',
        'c/main.tf': `\uFEFF${requires('dash', 'child/dash')}${account}`.replaceAll('\n', '\r\n'),
      },
    };
    for (const cli of ['terraform', 'tofu']) {
      for (const files of Object.values(configurations)) {
        const cwd = scratch(files);
        assert.equal((await session.run(cli, ['init'], { cwd })).exitCode, 0);
        assert.deepEqual(await session.apply(cli, { cwd }), { name: 'demo' });
      }
    }
  });

  it('does not guess between two providers of one name', async () => {
    const text =
      'terraform {\n required_providers {\n  a = { source = "a/dash" }\n  b = { source = "b/dash" }\n }\n}\n';
    const config = scratch({ 'main.tf': text });
    await assert.rejects(Debugging.launch({ provider: sdkProvider, config }), /a\/dash or b\/dash.*"address"/);
    const { ready } = await Debugging.launch({ provider: sdkProvider, config, address: 'b/dash' });
    assert.deepEqual(Object.keys(JSON.parse(ready.env.TF_REATTACH_PROVIDERS)), [
      'registry.terraform.io/b/dash',
      'registry.opentofu.org/b/dash',
    ]);
  });

  it('says when a command ends without reaching the provider', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: configuration('dash', account) });
    await session.run('terraform', ['fmt']);
    await session.run('terraform', ['plan'], { cwd: scratch({ 'main.tf': 'resource "terraform_data" "a" {}' }) });
    await until('the notice', () => /`plan` ended without reaching the provider.*does not use/.test(session.console));
    assert.doesNotMatch(session.console, /`fmt`/);
  });

  it('leaves other providers, the lock file and the repository alone', async () => {
    const mirror = scratch();
    const platform = (await execa('go', ['env', 'GOOS', 'GOARCH'], { lines: true })).stdout.join('_');
    const installed = path.join(mirror, 'example.com/terradelve/notes/1.0.0', platform, 'terraform-provider-notes');
    await execa('go', ['build', '-o', installed], { cwd: frameworkProvider });
    const config = configuration(
      'dash',
      `${account}resource "notes_note" "a" { title = "t" }\noutput "id" { value = notes_note.a.id }`,
    );
    edit(path.join(config, 'versions.tf'), '  }\n}', '    notes = { source = "example.com/terradelve/notes" }\n  }\n}');
    const before = filesIn(sdkProvider);
    const session = await Debugging.launch({ provider: sdkProvider, config });
    await session.run('terraform', ['init', `-plugin-dir=${mirror}`]);
    const lock = readFileSync(path.join(config, '.terraform.lock.hcl'), 'utf8');
    assert.deepEqual(await session.apply(), { name: 'demo', id: '/t' });
    assert.deepEqual([/notes/.test(lock), /dash/.test(lock)], [true, false]);
    assert.deepEqual(filesIn(sdkProvider), before);
  });

  it('debugs two providers in one session', async () => {
    const config = configuration('dash', `${account}data "notes_notebook" "it" {}`);
    edit(path.join(config, 'versions.tf'), '  }\n}', '    notes = { source = "example.com/terradelve/notes" }\n  }\n}');
    const session = await Debugging.launch({ provider: [sdkProvider, frameworkProvider], config });
    await session.breakAt(accountGo(sdkProvider), 'd.SetId');
    await session.breakAt(path.join(frameworkProvider, 'internal/provider/notebook_data_source.go'), 'SetAttribute');
    const names = await session.stopsOf(session.run('terraform', ['plan']), (stop) => stop.top.name);
    assert.deepEqual(names.sort(), ['provider.(*notebookDataSource).Read', 'provider.readAccount']);
    assert.deepEqual(session.all('breakpoint'), []);
  });

  it('lets acceptance tests run in the debug terminal with their own provider', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: configuration('dash', account) });
    await session.breakAt(path.join(sdkProvider, 'internal/provider/provider.go'), 'tflog.Info');
    const { all } = await session.run('go', ['test', '-count=1', '-vet=off', '-v', './internal/...'], {
      cwd: sdkProvider,
      env: { TF_ACC: '1' },
    });
    assert.match(all, /--- PASS: TestAccFolder/);
    assert.deepEqual(session.all('stopped'), []);
  });

  it('takes buildFlags, args, env and envFile, and undoes -trimpath and stripping', async () => {
    const config = configuration(
      'probe',
      'data "probe_process" "it" {}\noutput "it" { value = data.probe_process.it }',
      {
        '.env': '\uFEFFA="from file"\r\nexport B=overridden\r\n',
      },
    );
    const session = await Debugging.launch({
      provider: probeProvider,
      config,
      buildFlags: ['-trimpath', '-ldflags', '-s -w -X "main.version=1 2"'],
      args: ['-x', 'y'],
      env: { B: 'from launch' },
      envFile: path.join(config, '.env'),
    });
    const { it } = await session.apply();
    assert.deepEqual([it.version, it.args, it.env.A, it.env.B], ['1 2', '-x y', 'from file', 'from launch']);
    await session.breakAt(path.join(probeProvider, 'provider', 'sdk.go'), 'd.Set("cwd"');
    assert.deepEqual(await session.stopsOf(session.run('terraform', ['plan']), (stop) => stop.evaluate('cwd')), [
      `"${config}"`,
    ]);
  });

  it('runs "command" with the chosen CLI', async () => {
    const session = await Debugging.launch({
      provider: sdkProvider,
      config: configuration('dash', account),
      cli: 'tofu',
      command: ['plan', '-no-color'],
    });
    await until('the plan', () => /name = "demo"[^]*OpenTofu/.test(session.console));
  });

  it('stops in a module of a go.work, reached through a symbolic link', async () => {
    const real = path.dirname(copyOf(sdkProvider, 'provider'));
    writeFiles(real, {
      'go.work': 'go 1.25.8\n\nuse (\n\t./provider\n\t./names\n)\n',
      'names/go.mod': 'module example.com/names\n\ngo 1.25\n',
      'names/names.go': 'package names\n\nfunc Same(name string) string {\n\tkept := name\n\treturn kept\n}\n',
    });
    const linked = path.join(scratch(), 'linked');
    symlinkSync(real, linked);
    const provider = path.join(linked, 'provider');
    edit(accountGo(provider), '"context"', '"context"\n\t"example.com/names"');
    edit(accountGo(provider), 'meta.(*client).account', 'names.Same(meta.(*client).account)');
    const session = await Debugging.launch({ provider, config: configuration('dash', account) });
    await session.breakAt(path.join(linked, 'names', 'names.go'), 'return kept');
    assert.deepEqual(await session.stopsOf(session.run('terraform', ['plan']), (stop) => stop.evaluate('kept')), [
      '"demo"',
    ]);
  });

  it('stops in a provider with vendor/', async () => {
    const provider = copyOf(sdkProvider);
    await execa('go', ['mod', 'vendor'], { cwd: provider });
    await assertStops(
      await Debugging.launch({ provider, config: configuration('dash', account) }),
      accountGo(provider),
    );
  });
});
