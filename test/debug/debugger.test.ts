import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Debugging, endSessions, unwrapped } from '../support/debugging.ts';
import {
  configuration,
  copyOf,
  edit,
  frameworkProvider,
  lineOf,
  probeProvider,
  sdkProvider,
} from '../support/providers.ts';
import { until } from '../support/until.ts';

const source = (provider, name) => path.join(provider, 'internal', 'provider', name);
const folderGo = source(sdkProvider, 'resource_folder.go');
const folders = () =>
  configuration('dash', 'resource "dash_folder" "each" {\n  count = 3\n  title = "f${count.index}"\n}\n');
const applyInTurn = ['apply', '-auto-approve', '-parallelism=1'];

describe('debugger', () => {
  afterEach(endSessions);

  it('stops at a breakpoint, shows the placeholder, stops on the panic, and serves the next command', async () => {
    const file = source(sdkProvider, 'resource_dashboard.go');
    let breakpoints;
    const session = await Debugging.launch(
      { provider: sdkProvider, config: copyOf(path.join(sdkProvider, 'config')) },
      async (session) => (breakpoints = await session.breakAt(file, 'var dashboard')),
    );
    for (const cli of ['terraform', 'tofu']) {
      const plan = session.run(cli, ['plan', '-no-color']);
      const stop = await session.stopped();
      assert.deepEqual([stop.reason, stop.hitBreakpointIds], ['breakpoint', [breakpoints[0].id]]);
      assert.match((await stop.variable('Locals', 'text')).value, /74D93920-ED26-11E3-AC10-0800200C9A66/);
      assert.equal(session.all('terradelve/status').at(-1).state, 'paused');
      await stop.resume();

      const panic = await session.stopped();
      assert.deepEqual(
        [panic.reason, panic.top.source.path, panic.top.line],
        ['exception', file, lineOf(file, 'panic(err)')],
      );
      assert.match(
        (await session.request('exceptionInfo', { threadId: panic.threadId })).description,
        /invalid character/,
      );
      await panic.resume();
      assert.match(unwrapped((await plan).all), /The provider crashed \(panic: invalid character 'D'/);
    }
    assert.match(session.console, /normalizeJSON/);
    assert.deepEqual(session.all('terminated'), []);
  });

  it('lets a panic through when its exception breakpoint is off', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: copyOf(path.join(sdkProvider, 'config')) });
    await session.request('setExceptionBreakpoints', { filters: [] });
    assert.match((await session.run('terraform', ['plan'])).all, /crashed/);
    assert.deepEqual(session.all('stopped'), []);
  });

  it('steps, and shows goroutines, watches and hovers, and sets a variable', async () => {
    const session = await Debugging.launch({
      provider: sdkProvider,
      config: configuration('dash', 'resource "dash_folder" "a" { title = "A" }'),
    });
    await session.breakAt(folderGo, 'title := d.Get');
    const apply = session.run('terraform', applyInTurn);
    let stop = await session.stopped();
    const { threads } = await session.request('threads');
    assert.ok(threads.length > 3);
    assert.match(threads.find(({ id }) => id === stop.threadId).name, /createFolder/);

    const step = async (command) => (await stop.resume(command), (stop = await session.stopped()));
    await step('next');
    assert.equal(stop.reason, 'step');
    for (const context of ['watch', 'hover', 'repl']) assert.equal(await stop.evaluate('title + "!"', context), '"A!"');
    await assert.rejects(stop.evaluate('nothing'), /could not find symbol/);
    await step('next');
    await step('stepIn');
    assert.equal(stop.top.name, 'provider.readFolder');
    await step('stepOut');
    assert.equal(stop.top.name, 'provider.createFolder');
    const { variablesReference } = await stop.variable('Locals');
    await session.request('setVariable', { variablesReference, name: 'title', value: '""' });
    assert.equal(await stop.evaluate('title'), '""');
    await stop.resume();
    assert.equal((await apply).exitCode, 0);
  });

  it('honours conditions, hit counts, logpoints and function breakpoints', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: folders() });
    const stops = (see) => session.stopsOf(session.run('terraform', applyInTurn, { cwd: folders() }), see);

    await session.breakAt(
      folderGo,
      { at: 'd.SetId(meta', condition: 'title == "f1"' },
      { at: 'd.Set("uid"', logMessage: 'uid is {uid}' },
    );
    assert.deepEqual(await stops((stop) => stop.evaluate('title')), ['"f1"']);
    assert.equal(session.console.match(/uid is "demo-f\d"/g)?.length, 3);

    await session.breakAt(folderGo, { at: 'd.SetId(meta', hitCondition: '> 1' });
    assert.equal((await stops(() => 1)).length, 2);

    await session.breakAt(folderGo);
    await session.request('setFunctionBreakpoints', { breakpoints: [{ name: 'provider.createFolder' }] });
    assert.deepEqual(await stops((stop) => stop.reason), Array(3).fill('function breakpoint'));
  });

  for (const [condition, count] of [
    ['', 50],
    ['len(file) == 3', 40],
  ] as const) {
    it(`stops once for each of many parallel calls${condition && ' that meet a condition'}`, async () => {
      const config = configuration('probe', 'resource "probe_wait" "a" {\n count = 50\n file = "${count.index}/"\n}');
      const session = await Debugging.launch({ provider: probeProvider, config });
      const breakAt = () =>
        session.breakAt(path.join(probeProvider, 'provider', 'sdk.go'), { at: 'os.Stat(file)', condition });
      await breakAt();
      const files = await session.stopsOf(session.run('terraform', ['apply', '-auto-approve']), (stop) =>
        breakAt().then(() => stop.evaluate('file')),
      );
      assert.deepEqual([files.length, new Set(files).size], [count, count]);
    });
  }

  it('starts the provider again for the teardown of a `terraform test` that it crashed', async () => {
    const provider = copyOf(sdkProvider);
    edit(
      source(provider, 'resource_folder.go'),
      '\td.SetId(meta',
      '\tif title == "boom" { panic("boom") }\n\td.SetId(meta',
    );
    const blocks =
      'variable "t" {}\nresource "dash_folder" "kept" { title = "kept" }\nresource "dash_folder" "a" {\n title = var.t\n depends_on = [dash_folder.kept]\n}';
    const run = (title) => `run "it" {\n variables { t = "${title}" }\n}`;
    const config = configuration('dash', blocks, { 'a.tftest.hcl': run('boom'), 'b.tftest.hcl': run('fine') });
    const session = await Debugging.launch({ provider, config }, (it) =>
      it.request('setExceptionBreakpoints', { filters: [] }),
    );
    const { all } = await session.run('terraform', ['test', '-no-color']);
    assert.match(all, /1 passed, 1 failed/);
    assert.doesNotMatch(all, /cleaned up manually/);
  });

  it('reads an interface argument on the first line of its function', async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: folders() }, (it) =>
      it.breakAt(folderGo, 'func createFolder'),
    );
    const seen = await session.stopsOf(session.run('terraform', applyInTurn), (stop) => stop.evaluate('meta'));
    assert.match(seen[0], /account: "demo"/);
  });

  it('names the remedy when another call interrupts a step', async () => {
    const provider = copyOf(probeProvider);
    const file = path.join(provider, 'provider', 'sdk.go');
    const inTurn = 'if file == "1/" { for _, err := os.Stat("go"); err != nil; _, err = os.Stat("go") {} }';
    const slow = 'os.WriteFile("go", nil, 0o600); time.Sleep(time.Hour)';
    edit(
      file,
      'd.SetId("started")',
      `os.WriteFile(file[:1], nil, 0o600)\nfor _, err := os.Stat("1"); err != nil; _, err = os.Stat("1") {}\n${inTurn}\n${slow}`,
    );
    const config = configuration('probe', 'resource "probe_wait" "a" {\n count = 2\n file = "${count.index}/"\n}');
    const session = await Debugging.launch({ provider, config }, (it) => it.breakAt(file, slow));
    void session.run('terraform', ['apply', '-auto-approve']);
    await (await session.stopped()).resume('next');
    await (await session.stopped()).resume('next');
    await session.next('output', ({ output }) => output.includes('-parallelism=1'));
  });

  it("reports Delve's refusal of a breakpoint", async () => {
    const session = await Debugging.launch({ provider: sdkProvider, config: folders() });
    const [{ id }] = await session.breakAt(folderGo, 'package provider');
    await session.run('terraform', ['validate']);
    const { breakpoint } = await session.next('breakpoint');
    assert.deepEqual([breakpoint.id, breakpoint.verified], [id, false]);
    assert.match(breakpoint.message, /statement/);
  });

  it('stops inside Configure once for each alias, with both processes paused at once', async () => {
    const session = await Debugging.launch({
      provider: frameworkProvider,
      config: copyOf(path.join(frameworkProvider, 'config')),
    });
    await session.breakAt(source(frameworkProvider, 'provider.go'), 'tflog.Info');
    const plan = session.run('terraform', ['plan']);
    const stops = [await session.stopped(), await session.stopped()];
    assert.notEqual(stops[0].threadId, stops[1].threadId);
    assert.deepEqual((await Promise.all(stops.map((stop) => stop.evaluate('notebook')))).sort(), ['"home"', '"work"']);
    assert.deepEqual(await stops[0].resume(), { allThreadsContinued: false });
    assert.deepEqual(await stops[1].resume(), { allThreadsContinued: true });
    assert.equal((await plan).exitCode, 0);
    assert.match(session.console, /^\[INFO\] opening notebook notebook=home$/m);
    assert.doesNotMatch(session.console, /@level|TRACE/);
  });

  it('pauses, and takes a breakpoint while the provider runs', async () => {
    const config = configuration('probe', 'resource "probe_wait" "a" { file = "waiting" }');
    const session = await Debugging.launch({ provider: probeProvider, config });
    await assert.rejects(session.request('pause', { threadId: 1 }), /No provider process is running/);
    const apply = session.run('terraform', applyInTurn);
    await until('the create', () => existsSync(path.join(config, 'waiting')));

    await session.request('pause', { threadId: 1 });
    const paused = await session.next('stopped');
    assert.equal(paused.reason, 'pause');
    await session.request('continue', { threadId: paused.threadId });

    await session.breakAt(path.join(probeProvider, 'provider', 'sdk.go'), 'os.Stat(file)');
    const stop = await session.stopped();
    assert.equal(stop.top.name, 'provider.wait');
    rmSync(path.join(config, 'waiting'));
    await stop.resume();
    assert.equal((await apply).exitCode, 0);
  });
});
