import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { apply, mustRun, planJson, plannedChanges, requireDash } from '../logs/terraform.ts';
import { terradelve } from '../support/cli.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const folders = (repetition: string, key: string) => `
resource "dash_folder" "team" {
  ${repetition}
  title = ${key === 'count.index' ? '["a", "b"][count.index]' : key}
}
resource "terraform_data" "link" {
  ${repetition}
  input = dash_folder.team[${key}].uid
}`;
const bucket = (name: string, parent: string) => `
resource "dash_folder" "${parent}" { title = "parent" }
resource "dash_bucket" "${name}" {
  name      = "logs"
  folder_id = dash_folder.${parent}.id
}
resource "dash_bucket" "${name}_secret" { name = sensitive("hunter2") }`;
const before = `${requireDash}${bucket('old', 'p')}${folders('count = 2', 'count.index')}\nresource "terraform_data" "loose" { input = "loose" }
resource "dash_bucket" "inner" {
  name      = "inner"
  folder_id = dash_folder.p.id
}`;
const after = `${requireDash}${bucket('new', 'q')}${folders('for_each = toset(["a", "b"])', 'each.key')}\nmodule "m" {
  source = "./m"
  folder = dash_folder.q.id
}`;
const inner = `${requireDash}
variable "folder" {}
resource "terraform_data" "this" { input = "loose" }
resource "dash_bucket" "this" {
  name      = "inner"
  folder_id = var.folder
}`;

for (const cli of ['terraform', 'tofu']) {
  describe(`terradelve moved, on a plan from ${cli}`, () => {
    const cwd = scratch({ 'main.tf': before, 'm/main.tf': inner });
    const moved = (...args: string[]) => terradelve(['moved', ...args], { cwd });

    it('pairs renames, count to for_each and a move into a module, and reports the collisions', async () => {
      await apply(cli, cwd);
      writeFiles(cwd, { 'main.tf': after });
      writeFiles(cwd, { 'plan.json': await planJson(cli, cwd) });
      const { stdout, exitCode } = await moved('plan.json', '--format', 'json');
      assert.equal(exitCode, 1);
      assert.equal(JSON.parse(stdout).moves.length, 9);
      assert.deepEqual(JSON.parse(stdout).collisions, [
        { destroyed: 'dash_bucket.old', created: 'dash_bucket.new', attribute: 'name', value: 'logs' },
        { destroyed: 'dash_bucket.old_secret', created: 'dash_bucket.new_secret', attribute: 'name' },
        { destroyed: 'dash_bucket.inner', created: 'module.m.dash_bucket.this', attribute: 'name', value: 'inner' },
      ]);
    });

    it('gives the right command for a binary plan, a state or a log, and quotes none of it', async () => {
      const plan = readFileSync(path.join(cwd, 'plan.json'), 'utf8');
      writeFiles(cwd, {
        'state.json': await mustRun(cli, cwd, ['show', '-json']),
        'stream.json': await mustRun(cli, cwd, ['plan', '-json']),
        'cut.json': plan.slice(0, plan.indexOf('hunter2') + 9),
        'utf16.json': Buffer.from(`\uFEFF${plan}`, 'utf16le'),
      });
      for (const [file, message] of Object.entries({
        tfplan: /binary plan.*show -json tfplan/,
        'terraform.tfstate': /holds a state.*plan -out/,
        'state.json': /holds a state/,
        'stream.json': /plan -json/,
        'cut.json': /cut short/,
        'none.json': /does not exist/,
      })) {
        const { stderr, exitCode } = await moved(file);
        assert.match(stderr, message);
        assert.doesNotMatch(stderr, /hunter2/);
        assert.equal(exitCode, 2);
      }
      assert.equal((await moved('utf16.json')).stdout, (await moved('plan.json')).stdout);
    });

    it('writes blocks, once and in the right folder, that leave nothing to add or destroy', async () => {
      assert.match((await moved('plan.json', '--write', '--config', 'm')).stderr, /Nothing was written/);
      const { stdout, stderr } = await moved('plan.json', '--write');
      assert.doesNotMatch(stdout, /hunter2/);
      assert.match(stderr, /Added 9 moved blocks to moved.tf/);
      assert.match((await moved('plan.json', '--write')).stderr, /already/);
      assert.deepEqual(await plannedChanges(cli, cwd), []);
      const clean = await terradelve(['moved', '-'], { input: await mustRun(cli, cwd, ['show', '-json', 'tfplan']) });
      assert.deepEqual([clean.stdout, clean.exitCode], ['# No renames and no name collisions in this plan.', 0]);
    });
  });
}
