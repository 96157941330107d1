import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Debugging, endSessions } from '../support/debugging.ts';
import { configuration, copyOf, edit, frameworkProvider, probeProvider, sdkProvider } from '../support/providers.ts';
import { writeFiles } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const calls = (session) =>
  session
    .all('terradelve/calls')
    .flatMap((event) => event.calls)
    .filter((call) => call.milliseconds !== undefined);
const callOf = (session, operation, test = (call) => !!call) =>
  until(`the ${operation} call`, () => calls(session).find((call) => call.operation === operation && test(call)));

describe('the timeline', () => {
  afterEach(endSessions);

  for (const { name, provider, type, secret, file, from, at } of [
    {
      name: 'dash',
      provider: sdkProvider,
      type: 'dash_folder',
      secret: 'password',
      file: 'resource_folder.go',
      from: '+ "/" +',
      at: 'return readFolder',
    },
    {
      name: 'notes',
      provider: frameworkProvider,
      type: 'notes_note',
      secret: 'secret',
      file: 'note_resource.go',
      from: '+ "/" +',
      at: 'resp.State.Set(',
    },
  ] as const) {
    it(`lists, compares and replays the calls of ${name}`, async () => {
      const copy = copyOf(provider);
      const go = path.join(copy, 'internal', 'provider', file);
      const config = configuration(name, `resource "${type}" "a" {\n  title = "t"\n  ${secret} = "hunter2"\n}`);
      const session = await Debugging.launch({ provider: copy, config });
      await session.run('terraform', ['apply', '-auto-approve'], {
        env: { DASH_ACCOUNT: 'mine', NOTES_NOTEBOOK: 'mine' },
      });
      const state = readFileSync(path.join(config, 'terraform.tfstate'), 'utf8');

      const create = await callOf(session, 'create');
      assert.deepEqual([create.type, create.commandName, create.onlyReads], [type, 'apply', false]);
      assert.deepEqual(
        calls(session).flatMap(({ problems }) => problems),
        [],
      );
      assert.deepEqual(await session.request('terradelve/resources', { ids: [create.id] }), {
        resources: [`${type}.a`],
      });
      const detail = await session.request('terradelve/call', { id: create.id });
      assert.match(detail.input, /^ {2}id = \(known after apply\)$/m);
      assert.match(detail.output, /^ {2}id = "mine\/t"$/m);
      assert.doesNotMatch(JSON.stringify([detail, session.events]), /hunter2/);

      await session.request('terradelve/replay', { id: (await callOf(session, 'plan')).id });
      await callOf(session, 'plan', ({ commandName }) => commandName === 'replay');

      for (const confirm of [undefined, 'yes']) {
        await assert.rejects(
          session.request('terradelve/replay', { id: create.id, confirm }),
          new RegExp(`can change real infrastructure.*${type}\\.a`),
        );
      }
      edit(go, from, '+ "/edited/" +');
      await session.breakAt(go, at);
      const replayed = session.request('terradelve/replay', { id: create.id, confirm: `${type}.a` });
      const stop = await session.stopped();
      assert.equal((await stop.variable('Terraform', 'resource')).value, `${type}.a`);
      await stop.resume();
      await replayed;
      const again = await callOf(session, 'create', ({ commandName }) => commandName === 'replay');
      assert.match((await session.request('terradelve/call', { id: again.id })).output, /"mine\/edited\/t"/);
      assert.equal(readFileSync(path.join(config, 'terraform.tfstate'), 'utf8'), state);

      edit(go, '"/edited/"', 'broken');
      await assert.rejects(
        session.request('terradelve/replay', { id: create.id, confirm: `${type}.a` }),
        /does not compile/,
      );
    });
  }

  it('replays a call after the Configure of its own alias', async () => {
    const session = await Debugging.launch({
      provider: frameworkProvider,
      config: copyOf(path.join(frameworkProvider, 'config')),
    });
    await session.run('terraform', ['apply', '-auto-approve']);
    const creates = await until('both creates', () =>
      calls(session).filter((call) => call.operation === 'create').length === 2
        ? calls(session).filter((call) => call.operation === 'create')
        : null,
    );
    for (const { id } of creates) {
      const original = await session.request('terradelve/call', { id });
      const before = Math.max(...calls(session).map((call) => call.id));
      await session.request('terradelve/replay', { id, confirm: original.resource });
      const again = await callOf(session, 'create', (call) => call.id > before);
      assert.equal((await session.request('terradelve/call', { id: again.id })).output, original.output);
    }
  });

  it('names a call by the variable files as they were when it was made', async () => {
    const text = ['a', 'b']
      .map((key) => `variable "${key}" {}\nresource "dash_folder" "${key}" { title = var.${key} }`)
      .join('\n');
    const config = configuration('dash', text, { 'terraform.tfvars': 'a = "one"\nb = "two"' });
    const session = await Debugging.launch({ provider: sdkProvider, config });
    await session.run('terraform', ['plan', '-target=dash_folder.b']);
    writeFiles(config, { 'terraform.tfvars': 'a = "two"\nb = "three"' });
    assert.equal(
      (await session.request('terradelve/call', { id: (await callOf(session, 'plan')).id })).resource,
      'dash_folder.b',
    );
  });

  it('marks a legacy provider that breaks its plan, and stops on that and on errors when asked to', async () => {
    const config = configuration(
      'probe',
      'resource "probe_legacy" "a" { text = "Loud" }\nresource "probe_legacy" "b" {\n  fail = "no quota"\n  depends_on = [probe_legacy.a]\n}',
    );
    const session = await Debugging.launch({ provider: probeProvider, config });
    await session.request('setExceptionBreakpoints', { filters: ['inconsistency', 'error'] });
    const apply = session.run('terraform', ['apply', '-auto-approve']);

    const breach = await session.stopped();
    const message = 'text: planned as "Loud", but applied as "loud"';
    assert.deepEqual(
      [breach.reason, breach.text, breach.top.line],
      ['exception', `create probe_legacy.a: ${message}`, 1],
    );
    assert.equal((await breach.variable('Terraform', 'result', 'text')).value, '"loud"');
    assert.deepEqual((await callOf(session, 'create')).problems, [
      { severity: 'inconsistency', attribute: 'text', message },
    ]);
    await breach.resume();

    const error = await session.stopped();
    assert.match(
      (await session.request('exceptionInfo', { threadId: error.threadId })).description,
      /probe_legacy\.b: no quota/,
    );
    await error.resume('next');
    assert.match((await apply).all, /no quota/);
  });

  it('stops for every error among Go breakpoints, and takes what SDKv2 does to correct code for a note', async () => {
    const text = 'resource "probe_legacy" "a" {\n  count = 12\n  fail = "no"\n}\nresource "probe_legacy" "quiet" {}';
    const session = await Debugging.launch({ provider: probeProvider, config: configuration('probe', text) });
    await session.request('setExceptionBreakpoints', { filters: ['inconsistency', 'error'] });
    await session.breakAt(path.join(probeProvider, 'provider', 'sdk.go'), 'd.Get("fail")');
    const ended = session.run('terraform', ['apply', '-auto-approve']).then(() => ({}));
    const stops = await session.stopsOf(ended, (stop) => stop.description);
    assert.deepEqual(stops.filter(Boolean), Array(12).fill('Error diagnostic'));
    await callOf(session, 'create', ({ problems }) => problems[0]?.severity === 'note');
  });
});
