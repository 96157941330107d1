import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { ProviderSources } from '../../src/logs/sources.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { disguises, diskWorkspace, explained } from './explained.ts';
import { crash, exampleProvider } from './terraform.ts';

const source = path.join(exampleProvider, 'internal', 'provider', 'resource_dashboard.go');

for (const cli of ['terraform', 'tofu']) {
  describe(`a provider's panic, from ${cli}`, () => {
    const folder = scratch();
    cpSync(path.join(exampleProvider, 'config'), folder, { recursive: true });

    for (const [args, env] of [
      [[], {}],
      [[], { TF_LOG: 'trace' }],
      [['-json'], { TF_LOG: 'json' }],
    ]) {
      it(`is one finding, in every form of plan ${args} ${JSON.stringify(env)}`, async () => {
        const { all } = await crash(cli, folder, args, env);
        for (const [name, disguise] of Object.entries(disguises)) {
          const findings = await explained(disguise(all), folder, [exampleProvider]);
          assert.deepEqual(
            findings.map(({ kind, resource, provider, frame, texts }) => [
              kind,
              resource,
              provider,
              frame?.file,
              frame?.function,
              texts[0],
            ]),
            [
              [
                'panic',
                'dash_dashboard.latency',
                'dash',
                source,
                'example.com/terradelve/terraform-provider-dash/internal/provider.normalizeJSON',
                'dash_folder.team.uid',
              ],
            ],
            name,
          );
          assert.match(findings[0].message, /crashed in PlanResourceChange.*placeholder 74D93920/, name);
        }
      });
    }

    it("keeps the log's path where no source matches, and knows a crash without its trace", async () => {
      const { all } = await crash(cli, folder);
      const [{ frame, line }] = await explained(all);
      assert.ok(all.includes(`${frame.file}:${frame.line} `));
      assert.match(all.split('\n')[line - 1], /panic: /);
      const cut = await explained(
        all
          .split('\n')
          .filter((text) => /[│╷╵]/.test(text))
          .join('\n'),
      );
      assert.deepEqual(
        cut.map(({ kind, resource }) => [kind, resource]),
        [['plugin-lost', 'dash_dashboard.latency']],
      );
    });
  });
}

describe('a stack trace', () => {
  const own = 'github.com/acme/terraform-provider-acme/acme';
  const sdk = 'github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema';
  const trace = (message: string, ...frames: string[][]) =>
    `${message}\n\ngoroutine 7 [running]:\n${frames.map(([name, file]) => `${name}(0x1, {0xc0?, 0x2})\n\t${file} +0x1d\n`).join('')}`;
  const create = [`${own}.createQueue`, `${own}/resource_queue.go:40`];
  const apply = [
    `${sdk}.(*GRPCProviderServer).ApplyResourceChange`,
    'github.com/hashicorp/terraform-plugin-sdk/v2@v2.1.0/helper/schema/grpc_provider.go:9',
  ];
  const lost = (address: string, call: string) =>
    `Error: Plugin did not respond\n\n  with ${address},\n  on main.tf line 1:\n\nThe plugin encountered an error, and failed to respond to the\nplugin.(*GRPCProvider).${call} call.\n\n`;
  const frameOf = async (log: string) =>
    (await explained(log)).map(({ frame }) => frame && `${frame.file}:${frame.line}`);

  it('skips the runtime, libraries, vendored code and a handler that panics again', async () => {
    const log = trace(
      'panic: boom [recovered]\n\tpanic: boom',
      [`${own}.guard.func1`, `${own}/guard.go:5`],
      ['panic', 'runtime/panic.go:770'],
      ['encoding/json.Unmarshal', 'encoding/json/decode.go:1'],
      ['github.com/acme/client.(*Client).Do', 'github.com/acme/client@v1.0.0/client.go:2'],
      [
        'github.com/acme/terraform-provider-acme/vendor/github.com/x/y.Z',
        '/src/terraform-provider-acme/vendor/github.com/x/y/z.go:3',
      ],
      create,
      apply,
    );
    assert.deepEqual(await frameOf(log), [create[1]]);
  });

  it('is read from a fatal error, an old log, one pasted line, or a module without a domain', async () => {
    assert.deepEqual(await frameOf(trace('fatal error: concurrent map writes', create)), [create[1]]);
    const old = trace('panic: boom', create).replace(
      /^/gm,
      '2019-05-01T10:00:00.000Z [DEBUG] plugin.terraform-provider-acme_v1.0.0_x4: ',
    );
    assert.deepEqual(await frameOf(old.replace('\n', '\n2019/05/01 10:00:00 [TRACE] dag/walk: visiting x(y)\n')), [
      create[1],
    ]);
    assert.deepEqual(await frameOf(trace('panic: boom', create, apply).replace(/\s+/g, ' ')), [create[1]]);
    assert.deepEqual(
      await frameOf(trace('panic: boom', ['acme/queue.create[...]', 'C:/My Code/acme/queue/create.go:8'], apply)),
      ['C:/My Code/acme/queue/create.go:8'],
    );
  });

  it('names the block only where the call and the frames single one out', async () => {
    const resourceOf = async (...errors: string[]) =>
      (await explained(errors.join('') + trace('panic: boom', create, apply)))[0].resource;
    assert.equal(
      await resourceOf(lost('acme_topic.a', 'ApplyResourceChange'), lost('acme_queue.b', 'ApplyResourceChange')),
      'acme_queue.b',
    );
    assert.equal(await resourceOf(lost('acme_queue.a', 'ReadResource')), undefined);
    assert.equal(
      await resourceOf(lost('acme_queue.a', 'ApplyResourceChange'), lost('acme_queue.b', 'ApplyResourceChange')),
      undefined,
    );
  });

  it('sees the placeholder behind a message that does not quote it', async () => {
    const frames = [
      [`${own}.normalize`, `${own}/resource_queue.go:7`],
      [`${sdk}.schemaMap.diffString`, 'sdk@v2.1.0/schema.go:1'],
    ];
    const log = trace('panic: cannot unmarshal the policy', ...frames);
    const config = (value) =>
      scratch({ 'main.tf': `resource "acme_key" "k" { size = 1 }\nresource "acme_queue" "q" { policy = ${value} }` });
    assert.match(
      (await explained(log.replace('0x1, {0xc0?, 0x2}', '0x19ba146, 0x24')))[0].message,
      /probably not yet known/,
    );
    assert.equal((await explained(log, config('acme_key.k.arn')))[0].texts[0], 'acme_key.k.arn');
    assert.doesNotMatch((await explained(log, config('acme_key.k.size')))[0].message, /placeholder/);
  });

  it('is read where a paste starts or ends in the middle of a line, and ignored when it is another program', async () => {
    const logged = trace('panic: boom', create, apply).replace(
      /\n/g,
      '\n2022-01-06T00:28:08.936Z [DEBUG] provider.terraform-provider-acme: ',
    );
    assert.match(
      (await explained(logged.slice(0, logged.lastIndexOf('{0xc0'))))[0].message,
      /acme provider crashed in ApplyResourceChange/,
    );
    assert.deepEqual(await explained(trace('panic: boom', ['main.main', '/src/tool/main.go:3'])), []);
  });

  it("tells Terraform's own crash from a provider's", async () => {
    const [finding] = await explained(
      trace('panic: boom', [
        'github.com/hashicorp/terraform/internal/terraform.walk',
        'github.com/hashicorp/terraform/internal/terraform/walk.go:3',
      ]),
    );
    assert.match(finding.message, /itself crashed/);
    assert.equal(finding.frame, undefined);
  });

  it("maps to the provider's source or a fork's, and never to another provider's", () => {
    const folder = scratch({
      'go.mod': 'module github.com/me/terraform-provider-acme/v2\n',
      'acme/resource_queue.go': '',
    });
    writeFiles(folder, { 'helper/schema/grpc_provider.go': '' });
    const sources = new ProviderSources(diskWorkspace(), [folder]);
    const local = path.join(folder, 'acme', 'resource_queue.go');
    assert.equal(sources.locate(`${own}/resource_queue.go`, create[0]), local);
    assert.equal(sources.locate('D:/a/build/acme/resource_queue.go'), local);
    assert.equal(
      sources.locate('/build/acme/resource_queue.go', 'github.com/x/terraform-provider-other/acme.f'),
      undefined,
    );
    assert.equal(sources.locate(apply[1].replace(/:9$/, '')), undefined);
  });
});

describe('a trace that TF_LOG prints late', () => {
  it("is read across Terraform's own entries", async () => {
    const entry = (text: string) => `2025-01-01T10:00:00.000Z ${text}\n`;
    const own = (text: string) => entry(`[DEBUG] provider.terraform-provider-x: ${text}`);
    const log = [
      own('panic: boom'),
      own('goroutine 1 [running]:'),
      entry('[TRACE] dag/walk: upstream errored, so skipping').repeat(500),
      own('example.com/terraform-provider-x/internal.read(0x1)'),
      own('\t/src/internal/read.go:7 +0x1'),
    ];
    assert.deepEqual(
      (await explained(log.join(''))).map(({ frame }) => frame?.line),
      [7],
    );
  });
});
