import assert from 'node:assert/strict';
import path from 'node:path';
import { Debugging, endSessions } from '../support/debugging.ts';
import { configuration, copyOf, frameworkProvider, probeProvider, sdkProvider } from '../support/providers.ts';

const rows = ({ children }) => Object.fromEntries(children.map(({ name, value }) => [name, value]));
const source = (provider, name) => path.join(provider, 'internal', 'provider', name);

async function stopIn(provider, config, file, at, args = ['apply', '-auto-approve']) {
  const session = await Debugging.launch({ provider, config });
  await session.breakAt(file, at);
  void session.run('terraform', args);
  return session.stopped();
}

describe('values at a stop', () => {
  afterEach(endSessions);

  it("shows a framework call and the framework's values, with secrets masked until expanded", async () => {
    const config = configuration(
      'notes',
      'resource "notes_note" "a" {\n  title = "é"\n  tags = ["x", null]\n  secret = "hunter2 hunter2"\n}',
    );
    const stop = await stopIn(frameworkProvider, config, source(frameworkProvider, 'note_resource.go'), 'note.ID =');
    const scope = rows(await stop.variable('Terraform'));
    assert.deepEqual([scope.operation, scope.resource, scope['prior state']], ['create', 'notes_note.a', 'null']);
    const planned = { id: '(known after apply)', secret: '(sensitive value)', tags: '["x", null]', title: '"é"' };
    assert.deepEqual(rows(await stop.variable('Terraform', 'planned state')), planned);
    assert.equal(rows(await stop.variable('Terraform', 'config')).id, 'null');
    assert.equal((await stop.variable('Terraform', 'config', 'secret', 'value')).value, '"hunter2 hunter2"');

    const note = await stop.variable('Locals', 'note');
    assert.deepEqual(rows(note), {
      ID: '(known after apply) <basetypes.StringValue>',
      Title: '"é" <basetypes.StringValue>',
      Tags: '["x", null] <basetypes.ListValue>',
      Secret: '(sensitive value) <basetypes.StringValue>',
    });
    const raw = await stop.variable('Locals', 'req', 'Plan', 'Raw');
    assert.match(raw.value, /^\{ .*title = "é".* \} <tftypes\.Value>$/);
    assert.doesNotMatch(
      JSON.stringify([scope, note.value, raw.value, await stop.evaluate('note.Secret', 'hover')]),
      /hunter/,
    );
    assert.match((await stop.variable('Locals', 'note', 'Secret', 'value')).value, /hunter2 hunter2/);
  });

  it('labels the placeholder with the reference that makes it unknown', async () => {
    const stop = await stopIn(
      sdkProvider,
      copyOf(path.join(sdkProvider, 'config')),
      source(sdkProvider, 'resource_dashboard.go'),
      'var dashboard',
      ['plan'],
    );
    const { text, value } = rows(await stop.variable('Locals'));
    for (const shown of [text, value])
      assert.match(shown, /74D93920-.*unknown value: dash_folder\.team\.uid is known only after apply/);
    assert.equal(rows(await stop.variable('Terraform', 'config')).config_json, '(known after apply)');
  });

  it('gives a long JSON string whole', async () => {
    const json = JSON.stringify({ panels: Array.from({ length: 900 }, (_, n) => `é😀${n}`) });
    const config = configuration('dash', 'resource "dash_dashboard" "a" { config_json = file("long.json") }', {
      'long.json': json,
    });
    const stop = await stopIn(sdkProvider, config, source(sdkProvider, 'resource_dashboard.go'), 'var dashboard', [
      'plan',
    ]);
    for (const names of [
      ['Locals', 'text', 'whole text'],
      ['Locals', 'value', 'data', 'whole text'],
      ['Terraform', 'config', 'config_json'],
    ]) {
      assert.equal(JSON.parse((await stop.variable(...names)).value), json);
      assert.equal((await stop.variable(...names, 'panels', '[899]')).value, '"é😀899"');
    }
    assert.equal(JSON.parse(await stop.evaluate('text', 'clipboard')), json);
  });

  it('reads a cty.Value with sets and unknowns', async () => {
    const config = configuration(
      'probe',
      'resource "terraform_data" "x" {}\nresource "probe_legacy" "a" {\n  text = terraform_data.x.id\n  rule { port = 80 }\n}',
    );
    const stop = await stopIn(probeProvider, config, path.join(probeProvider, 'provider', 'sdk.go'), 'config.IsKnown', [
      'plan',
    ]);
    const { value } = await stop.variable('Locals', 'config');
    for (const part of ['text = (known after apply)', 'fail = null', 'rule = [{ port = "80" }]', '<cty.Value>'])
      assert.ok(value.includes(part), value);
  });

  it('reads numbers, dynamic values and nested attributes', async () => {
    const text =
      'resource "probe_item" "a" {\n  amount = -12345678901234567890123\n  extra = { list = [1.5, 0, 1024, true] }\n  login = { password = "open sesame" }\n}';
    const stop = await stopIn(
      probeProvider,
      configuration('probe', text),
      path.join(probeProvider, 'provider', 'framework.go'),
      'resp.State.Raw =',
    );
    const { amount, extra, login } = rows(await stop.variable('Terraform', 'config'));
    assert.deepEqual(
      [amount, extra, login],
      ['-12345678901234567890123', '{ list = [1.5, 0, 1024, true] }', '{ password = (sensitive value), user = null }'],
    );
    const member = (name) => stop.evaluate(`req.Plan.Raw.value.(data)["${name}"]`);
    assert.deepEqual(
      [await member('amount'), await member('extra')],
      [`${amount} <tftypes.Value>`, `${extra} <tftypes.Value>`],
    );
  });

  it('gives each of several parallel calls its own Terraform scope', async () => {
    const config = configuration('dash', 'resource "dash_folder" "a" {\n  count = 8\n  title = "n${count.index}"\n}');
    const session = await Debugging.launch({ provider: sdkProvider, config });
    await session.breakAt(source(sdkProvider, 'resource_folder.go'), 'd.SetId(meta');
    const stops = await session.stopsOf(session.run('terraform', ['apply', '-auto-approve']), async (stop) => {
      assert.equal(
        (await stop.variable('Terraform', 'resource')).value,
        `dash_folder.a[${(await stop.evaluate('title'))[2]}]`,
      );
    });
    assert.ok(stops.length > 1);
  });

  for (const cli of ['terraform', 'tofu']) {
    it(`debugs an acceptance test with ${cli}`, async () => {
      const session = new Debugging();
      await session.request('initialize');
      await session.breakAt(source(sdkProvider, 'resource_folder.go'), 'd.SetId(meta');
      await session.request('launch', { provider: source(sdkProvider, '.'), test: 'TestAccFolder', cli });
      await session.request('configurationDone');
      const stop = await session.stopped();
      assert.match(await stop.evaluate('d.diff.RawPlan'), /title = "Reports".*<cty\.Value>/);
      await stop.resume();
      await session.next('terminated');
      assert.match(session.console, /--- PASS: TestAccFolder/);
    });
  }
});
