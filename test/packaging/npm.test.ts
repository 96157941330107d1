import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { parse } from 'yaml';
import { projectRoot } from '../../scripts/toolchain.ts';
import { Debugging, endSessions } from '../support/debugging.ts';
import { LspClient } from '../support/lsp.ts';
import { copyOf, sdkProvider } from '../support/providers.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

describe('the command, installed outside the checkout from npm pack', () => {
  const prefix = path.join(scratch(), 'mes outils préférés');
  const program = path.join(prefix, 'bin', 'terradelve');
  const run = (args: string[], cwd: string, input = '') => execa(program, args, { cwd, input, reject: false });
  const templates = () => copyOf(path.join(projectRoot, 'examples', 'templates'));

  before(async () => {
    const cwd = scratch();
    const npm = execa({ cwd, env: { npm_config_offline: 'true', npm_config_cache: scratch() }, lines: true });
    const { stdout } = await npm`npm pack --ignore-scripts ${projectRoot}`;
    await npm`npm install --global --prefix ${prefix} ./${stdout.at(-1)!}`;
  });
  afterEach(endSessions);

  it('has its licence and those of what it bundles, and not the extension', () => {
    const has = (file: string) => existsSync(path.join(prefix, 'lib/node_modules/terradelve', file));
    const files = ['LICENSE', 'dist/THIRD-PARTY-NOTICES.txt', 'dist/extension', 'src', 'node_modules'];
    assert.deepEqual(files.filter(has), files.slice(0, 2));
  });

  it('checks, also where that needs the WebAssembly', async () => {
    const folder = writeFiles(templates(), { 'other/main.tf': 'locals {\n  a = = 1\n}\n' });
    const { stdout, stderr, exitCode } = await run(['check', '--format', 'json'], folder);
    const rules = JSON.parse(stdout).diagnostics.map(({ rule }) => rule);
    assert.ok(rules.includes('json-syntax') && rules.includes('hcl-syntax'), String(rules));
    assert.deepEqual([exitCode, stderr], [1, '']);
  });

  it('is what the pre-commit hook runs', async () => {
    const [hook] = parse(readFileSync(path.join(projectRoot, '.pre-commit-hooks.yaml'), 'utf8'));
    assert.deepEqual([hook.id, hook.language, hook.pass_filenames], ['terradelve', 'node', false]);
    const [name, ...args] = hook.entry.split(' ');
    const status = async (cwd: string) =>
      (await execa(path.join(prefix, 'bin', name), args, { cwd, reject: false })).exitCode;
    assert.deepEqual([await status(templates()), await status(scratch({ 'main.tf': '' }))], [1, 0]);
  });

  it("is packed with nothing printed but the file's name, which pre-commit 3 reads", async () => {
    const cwd = scratch({
      '.npmrc': readFileSync(path.join(projectRoot, '.npmrc')),
      'package.json': JSON.stringify({ name: 'noisy', version: '1.0.0', scripts: { prepare: 'echo built' } }),
    });
    // Under `npm test`, the project's settings are in the environment too.
    const env = { npm_config_foreground_scripts: undefined, npm_config_offline: 'true' };
    assert.equal((await execa('npm', ['pack'], { cwd, env })).stdout, 'noisy-1.0.0.tgz');
  });

  it('finds a rename in a plan', async () => {
    const resource = (name: string) => ({ 'main.tf': `resource "terraform_data" "${name}" { input = "kept" }\n` });
    const cwd = scratch(resource('old'));
    const terraform = execa({ cwd });
    await terraform`terraform apply -auto-approve`;
    writeFiles(cwd, resource('new'));
    await terraform`terraform plan -out=tfplan`;
    const { stdout } = await run(['moved', '-'], cwd, (await terraform`terraform show -json tfplan`).stdout);
    assert.match(stdout, /from = terraform_data\.old\n\s*to {3}= terraform_data\.new/);
  });

  it("serves diagnostics that link to their rules' pages", async () => {
    const file = path.join(templates(), 'container.json.tftpl');
    const client = await LspClient.start(program, ['lsp'], path.dirname(file));
    try {
      const [{ code, codeDescription }] = (await client.type(file, readFileSync(file, 'utf8'))).diagnostics;
      const page = fileURLToPath(codeDescription!.href);
      assert.ok(page.startsWith(prefix));
      assert.ok(readFileSync(page, 'utf8').startsWith(`# ${code}\n`));
    } finally {
      await client.stop();
    }
  });

  it('debugs a crash, and explains it', async () => {
    const [provider, config] = [sdkProvider, copyOf(path.join(sdkProvider, 'config'))];
    const session = await new Debugging({}, program).launch({ provider, config });
    const plan = session.run('terraform', ['plan']);
    const stop = await session.stopped();
    assert.equal(stop.reason, 'exception');
    await stop.resume();
    const { stdout } = await run(
      ['explain', '-', '--source', provider],
      config,
      `${(await plan).all}\n${session.console}`,
    );
    assert.match(stdout, /provider crashed[^]*resource_dashboard\.go:\d+/);
  });
});
