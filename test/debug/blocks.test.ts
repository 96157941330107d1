import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { Debugging, endSessions, unwrapped } from '../support/debugging.ts';
import {
  configuration,
  edit,
  frameworkProvider,
  lineOf,
  probeProvider,
  requires,
  sdkProvider,
} from '../support/providers.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const apply = ['apply', '-auto-approve'];
const mainOf = (session) => path.join(session.ready.cwd, 'main.tf');

/** Each stop as "function resource operation". */
const stopsOf = (session, args, options = {}, cli = 'terraform') =>
  session.stopsOf(session.run(cli, args, options), async (stop) => {
    const [operation, resource] = (await stop.variable('Terraform')).children;
    return `${stop.top.name.replace('provider.', '')} ${resource.value} ${operation.value}`;
  });

const examples = [
  {
    name: 'dash' as const,
    provider: sdkProvider,
    type: 'dash_folder',
    data: 'dash_account',
    setting: 'account',
    handlers: {
      create: 'createFolder',
      read: 'readFolder',
      update: 'updateFolder',
      delete: 'deleteFolder',
      import: 'importFolder',
      data: 'readAccount',
      configure: 'configure',
    },
  },
  {
    name: 'notes' as const,
    provider: frameworkProvider,
    type: 'notes_note',
    data: 'notes_notebook',
    setting: 'notebook',
    handlers: {
      ...Object.fromEntries(
        ['Create', 'Read', 'Update', 'Delete'].map((name) => [name.toLowerCase(), `(*noteResource).${name}`]),
      ),
      import: '(*noteResource).ImportState',
      data: '(*notebookDataSource).Read',
      configure: '(*notesProvider).Configure',
    } as any,
  },
];

describe('a breakpoint in a configuration', () => {
  afterEach(endSessions);

  for (const { name, provider, type, data, setting, handlers } of examples) {
    const crowd = `resource "${type}" "crowd" {\n  count = 20\n  title = "n\${count.index}"\n}\n`;

    it(`follows one ${type} among twenty through its life`, async () => {
      const config = configuration(name, `${crowd}resource "${type}" "mine" {\n  title = "first"\n}\n`);
      const session = await Debugging.launch({ provider, config });
      const [breakpoint] = await session.breakAt(mainOf(session), {
        at: '"first"',
        condition: 'create, read, update or delete',
      });
      assert.deepEqual([breakpoint.verified, breakpoint.message], [true, undefined]);
      const expected = (...operations) =>
        operations.map((operation) => `${handlers[operation]} ${type}.mine ${operation}`);

      const created = session.run('terraform', apply);
      const stop = await session.stopped();
      assert.deepEqual([stop.reason, stop.hitBreakpointIds], ['breakpoint', [breakpoint.id]]);
      assert.ok(stop.top.source.path.startsWith(provider));
      const { name: frameName, source, line } = stop.frames[1];
      assert.deepEqual(
        [frameName, source.path, line],
        [`${type}.mine (create)`, mainOf(session), lineOf(mainOf(session), '"mine"')],
      );
      await stop.resume();
      assert.deepEqual(await session.stopsOf(created, () => 'again'), []);

      edit(mainOf(session), '"first"', '"second"');
      const updated = await stopsOf(session, apply, {}, 'tofu');
      // Its state still has the old title, which no block has.
      assert.deepEqual(
        updated.map((each) => each.split(' ')[0]),
        [handlers.read, handlers.update],
      );
      assert.deepEqual(await stopsOf(session, ['destroy', '-auto-approve'], {}, 'tofu'), expected('read', 'delete'));
    });

    it(`stops for the import, the data source and the Configure of ${name}`, async () => {
      const text = [
        `provider "${name}" {\n  ${setting} = "main"\n}`,
        `provider "${name}" {\n  alias = "other"\n  ${setting} = "other"\n}`,
        `data "${data}" "it" {\n  provider = ${name}.other\n}`,
        ...['a', 'b'].map(
          (key) =>
            `import {\n  to = ${type}.${key}\n  id = "x/${key}"\n}\nresource "${type}" "${key}" {\n  title = "${key}"\n}`,
        ),
      ];
      const session = await Debugging.launch({ provider, config: configuration(name, text.join('\n')) });
      await session.breakAt(mainOf(session), 'alias', `data "${data}"`, { at: 'title = "b"', condition: 'import' });
      assert.deepEqual(
        (await stopsOf(session, ['plan'])).sort(),
        [
          `${handlers.configure} provider.${name}.other configure`,
          `${handlers.data} data.${data}.it read`,
          `${handlers.import} ${type}.b import`,
        ].sort(),
      );
    });
  }

  it("stops in plan modification: ModifyPlan, StateFunc, and CustomizeDiff behind the SDK's helpers", async () => {
    for (const [name, provider, block, expected] of [
      ['notes', frameworkProvider, '"notes_note" "a" { title = "a" }', '(*noteResource).ModifyPlan notes_note.a plan'],
      ['dash', sdkProvider, '"dash_dashboard" "a" { config_json = "{}" }', 'normalizeJSON dash_dashboard.a plan'],
      ['probe', probeProvider, '"probe_legacy" "a" { text = "a" }', 'customizeLegacy probe_legacy.a plan'],
    ] as const) {
      const session = await Debugging.launch({ provider, config: configuration(name, `resource ${block}`) });
      await session.breakAt(mainOf(session), 'resource');
      assert.deepEqual(await stopsOf(session, ['plan']), [expected]);
    }
  });

  it('tells blocks of a muxed provider apart by nested blocks and attributes', async () => {
    const blocks = ['a', 'b'].flatMap((key, n) => [
      `resource "probe_legacy" "${key}" {\n  text = "same"\n  dynamic "rule" {\n    for_each = [80, ${n}]\n    content { port = rule.value }\n  }\n}`,
      `resource "probe_item" "${key}" {\n  amount = 0.1\n  login = { user = "${key}" }\n}`,
    ]);
    const session = await Debugging.launch({
      provider: probeProvider,
      config: configuration('probe', blocks.join('\n')),
    });
    await session.breakAt(
      mainOf(session),
      ...['"probe_legacy" "b"', '"probe_item" "b"'].map((at) => ({ at, condition: 'create' })),
    );
    const [generic, legacy] = (await stopsOf(session, apply)).sort().reverse();
    assert.match(generic, /^echo\[.*\]\.Create probe_item\.b create$/);
    assert.equal(legacy, 'createLegacy probe_legacy.b create');
  });

  it("uses the command's variables, through for_each and a child module", async () => {
    const config = configuration(
      'dash',
      'variable "a" {}\nvariable "b" { type = set(string) }\nvariable "c" { default = "unused" }\n' +
        'resource "dash_folder" "a" { title = var.a }\nresource "dash_folder" "c" { title = var.c }\n' +
        'module "m" {\n  source = "./m"\n  for_each = var.b\n  title = each.key\n}',
      {
        'm/main.tf': `${requires('dash')}variable "title" {}\nresource "dash_folder" "inner" { title = upper(var.title) }`,
        'c.auto.tfvars': 'c = "from file"',
      },
    );
    const session = await Debugging.launch({ provider: sdkProvider, config });
    await session.breakAt(path.join(config, 'm', 'main.tf'), 'resource');
    await session.run('terraform', ['get']);
    const stops = await stopsOf(session, [...apply, '-var', 'b=["x","y"]'], { env: { TF_VAR_a: 'from env' } });
    assert.deepEqual(
      stops.sort(),
      ['x', 'y'].map((key) => `createFolder module.m["${key}"].dash_folder.inner create`),
    );
  });

  it('stops for each of the blocks that it cannot tell apart, and says so', async () => {
    const text =
      'resource "terraform_data" "x" {}\n' +
      ['a', 'b'].map((key) => `resource "dash_folder" "${key}" { title = terraform_data.x.id }`).join('\n');
    const session = await Debugging.launch({ provider: sdkProvider, config: configuration('dash', text) });
    const [breakpoint] = await session.breakAt(mainOf(session), '"a"');
    assert.match(breakpoint.message, /May also stop for dash_folder\.b/);
    assert.deepEqual(
      await stopsOf(session, apply),
      Array(2).fill('createFolder dash_folder.a or dash_folder.b create'),
    );
  });

  it('is not misled by ignore_changes or a saved plan', async () => {
    const text =
      'variable "t" { default = "b" }\nresource "notes_note" "a" {\n  title = var.t\n  lifecycle { ignore_changes = [title] }\n}\nresource "notes_note" "b" { title = "c" }';
    const session = await Debugging.launch({ provider: frameworkProvider, config: configuration('notes', text) });
    await session.run('terraform', ['plan', '-out=saved', '-var', 't=a']);
    await session.breakAt(mainOf(session), { at: 'var.t', condition: 'create' });
    assert.ok((await stopsOf(session, ['apply', 'saved'])).includes('(*noteResource).Create notes_note.a create'));
    await session.breakAt(mainOf(session), { at: 'var.t', condition: 'plan' });
    assert.ok((await stopsOf(session, ['plan'])).includes('(*noteResource).ModifyPlan notes_note.a plan'));
  });

  it('can be stepped from while other calls wait, and shares a line with a Go breakpoint', async () => {
    const session = await Debugging.launch({
      provider: sdkProvider,
      config: configuration('dash', 'resource "dash_folder" "a" {\n  count = 3\n  title = "n${count.index}"\n}'),
    });
    await session.breakAt(mainOf(session), 'count');
    await session.breakAt(path.join(sdkProvider, 'internal/provider/resource_folder.go'), 'func createFolder');
    const applied = session.run('terraform', apply);
    const titles = [];
    for (let n = 0; n < 3; n++) {
      let stop = await session.stopped();
      for (let steps = 0; steps < 2; steps++) {
        await stop.resume('next');
        stop = await session.stopped();
        assert.equal(stop.reason, 'step');
      }
      titles.push(await stop.evaluate('title'));
      await stop.resume();
    }
    assert.deepEqual(titles.sort(), ['"n0"', '"n1"', '"n2"']);
    assert.equal((await applied).exitCode, 0);
  });

  it('follows a block whose arguments have all changed, and names a deleted block by its id', async () => {
    const block = (name, title, tag) =>
      `resource "notes_note" "${name}" {\n  title = "${title}"\n  tags = ["${tag}"]\n}\n`;
    const config = configuration('notes', block('a', 'a', 'eu') + block('b', 'b', 'eu') + block('gone', 'gone', 'eu'));
    const session = await Debugging.launch({ provider: frameworkProvider, config });
    await session.run('terraform', apply);
    writeFiles(config, { 'main.tf': block('a', 'a2', 'us') + block('b', 'b', 'eu') });
    await session.breakAt(mainOf(session), { at: '"a2"', condition: 'read, delete' });
    const perhaps = '(perhaps notes_note.a or notes_note.b)';
    assert.deepEqual((await stopsOf(session, apply)).sort(), [
      `(*noteResource).Delete notes_note with id "/gone" ${perhaps} delete`,
      `(*noteResource).Read notes_note with id "/a" ${perhaps} read`,
      `(*noteResource).Read notes_note with id "/gone" ${perhaps} read`,
    ]);
  });

  it("is found through a symbolic link, and in Terragrunt's copy", async () => {
    const shared = path.join(scratch({ 'common.tf': 'resource "dash_folder" "a" { title = "a" }' }), 'common.tf');
    const config = configuration('dash', '');
    symlinkSync(shared, path.join(config, 'common.tf'));
    const session = await Debugging.launch({ provider: sdkProvider, config });
    await session.breakAt(shared, 'resource');
    assert.deepEqual(await stopsOf(session, apply), ['createFolder dash_folder.a create']);

    const unit = configuration('dash', 'resource "dash_folder" "b" { title = "b" }', { 'terragrunt.hcl': '' });
    await session.breakAt(path.join(unit, 'main.tf'), 'resource');
    assert.deepEqual(await stopsOf(session, apply, { cwd: unit }, 'terragrunt'), ['createFolder dash_folder.b create']);
  });

  it('stops for a provider block that has an override', async () => {
    const config = configuration('dash', 'provider "dash" { account = "a" }\ndata "dash_account" "it" {}', {
      'override.tf': 'provider "dash" { account = "b" }',
    });
    const session = await Debugging.launch({ provider: sdkProvider, config });
    await session.breakAt(mainOf(session), 'provider');
    assert.deepEqual(await stopsOf(session, ['plan']), ['configure provider.dash configure']);
  });

  it('does not start the calls that it held back once Terraform is interrupted', async () => {
    const config = configuration('probe', 'resource "probe_wait" "a" {\n  count = 3\n  file = "w${count.index}"\n}');
    const session = await Debugging.launch({ provider: probeProvider, config });
    await session.breakAt(mainOf(session), { at: 'count', condition: 'create' });
    const applied = session.run('terraform', apply);
    let printed = '';
    applied.stdout.on('data', (chunk) => (printed += chunk));
    const stop = await session.stopped();
    await until('all three creates', () => printed.match(/Creating\.\.\./g)?.length === 3);
    applied.kill('SIGINT');
    await until('the stop request', () =>
      session.all('terradelve/calls').some(({ calls }) => calls.some(({ operation }) => operation === 'StopProvider')),
    );
    await stop.resume();
    assert.match(unwrapped((await applied).all), /Interrupted before the call/);
    assert.equal(readdirSync(config).filter((name) => /^w\d$/.test(name)).length, 1);
  });

  it('is unverified, with the reason, where it cannot stop', async () => {
    const config = configuration('dash', 'locals {}\nresource "aws_vpc" "a" {}\nresource "dash_folder" "a" {}');
    let breakpoints;
    await Debugging.launch({ provider: sdkProvider, config }, async (session) => {
      breakpoints = await session.breakAt(path.join(config, 'main.tf'), 'locals', 'aws_vpc', {
        at: 'dash_folder',
        condition: 'x > 1',
      });
    });
    assert.deepEqual(
      breakpoints.map(({ verified }) => verified),
      [false, false, false],
    );
    assert.match(
      breakpoints.map(({ message }) => message).join('\n'),
      /inside a resource.*\n.*hashicorp\/aws, which is not being debugged.*\n.*lists operations/,
    );
  });
});
