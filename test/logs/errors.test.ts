import assert from 'node:assert/strict';
import { scratch, writeFiles } from '../support/scratch.ts';
import { disguises, explained } from './explained.ts';
import { apply, requireDash, run } from './terraform.ts';

/** The one finding that needs action, which must be the same in every form of the log. */
async function theFinding(log: string, folder: string) {
  const actionable = async (text) => (await explained(text, folder)).filter(({ severity }) => severity === 'error');
  const findings = await actionable(log);
  assert.equal(findings.length, 1, log);
  for (const [name, disguise] of Object.entries(disguises)) {
    assert.deepEqual(
      (await actionable(disguise(log))).map(({ message }) => message),
      [findings[0].message],
      name,
    );
  }
  return findings[0];
}

for (const cli of ['terraform', 'tofu']) {
  describe(`other errors, from ${cli}`, () => {
    const configured = (text: string, folder = scratch()) => writeFiles(folder, { 'main.tf': requireDash + text });
    const failure = async (folder: string, args = ['apply', '-auto-approve'], env = {}) =>
      theFinding((await run(cli, folder, args, env)).all, folder);

    it('explains an inconsistent result', async () => {
      const { kind, resource, message, texts } = await failure(
        configured('resource "dash_strict_apply" "a" { label = "Ops" }'),
      );
      assert.deepEqual([kind, resource, texts], ['inconsistent-result', 'dash_strict_apply.a', ['label']]);
      assert.match(message, /label: "Ops" became "ops"/);
    });

    it('explains an invalid plan', async () => {
      const { kind, resource, message } = await failure(
        configured('resource "dash_strict_plan" "a" { label = "ops" }'),
      );
      assert.deepEqual([kind, resource], ['invalid-plan', 'dash_strict_plan.a']);
      assert.match(message, /tier: null became "free".*not mark as computed/);
    });

    it('explains a destroy that is planned as an object', async () => {
      const folder = configured('resource "dash_team" "a" { label = "ops" }');
      await apply(cli, folder);
      const { kind, culprit, message } = await failure(folder, ['plan', '-destroy'], { DASH_KEEP: '1' });
      assert.deepEqual([kind, culprit], ['invalid-plan', 'dash_team.a']);
      assert.match(message, /planned to keep an object/);
    });

    it('ties "already exists" to the rename that caused it', async () => {
      const folder = configured(
        'resource "dash_bucket" "old" { name = "logs" }\nresource "dash_bucket" "other" { name = "tmp" }',
      );
      await apply(cli, folder);
      const { kind, resource, culprit } = await failure(
        configured('resource "dash_bucket" "tmp" { name = "logs" }', folder),
      );
      assert.deepEqual([kind, resource, culprit], ['already-exists', 'dash_bucket.tmp', 'dash_bucket.old']);
      assert.equal((await failure(folder)).culprit, undefined);
    });

    it('explains a state from a newer provider', async () => {
      const folder = configured('resource "dash_bucket" "a" { name = "logs" }');
      await apply(cli, folder, { DASH_SCHEMA_VERSION: '2' });
      const { kind, resource, message } = await failure(folder, ['plan']);
      assert.deepEqual([kind, resource], ['state-version', 'dash_bucket.a']);
      assert.match(message, /init -upgrade/);
    });

    it('says how a value was mangled, once, and without repeating it', async () => {
      const folder = scratch({ 'main.tf': 'variable "zones" { type = list(string) }' });
      for (const [args, cause] of [
        [['-var', 'zones=[hunter2,b]'], /var\.zones.*no double quotes.*list\(string\)/],
        [['-json', '-var', "zones=['hunter2']"], /single quotes/],
        [['-var', 'zones=[\\"hunter2\\"]'], /backslash/],
        [['-var', 'zones=["hunter2",'], /cut short/],
        [['-var', 'zones={a="hunter2"}'], /does not fit the type/],
        [['-var', 'zones=["hunter2",', '"b"]'], /splits it/],
      ]) {
        const { kind, message } = await failure(folder, ['plan', '-input=false', ...args]);
        assert.equal(kind, 'variable');
        assert.match(message, cause);
        assert.doesNotMatch(message, /hunter2/);
      }
    });

    it('finds nothing in an ordinary error, or in the trace log of a good run', async () => {
      const folder = configured('resource "dash_bucket" "a" { name = var.missing }');
      assert.deepEqual(await explained((await run(cli, folder, ['plan'])).all, folder), []);
      configured('resource "dash_bucket" "a" { name = "a panic: already exists" }', folder);
      assert.deepEqual(
        await explained((await run(cli, folder, ['apply', '-auto-approve'], { TF_LOG: 'trace' })).all, folder),
        [],
      );
    });
  });
}

describe('a value that is still unknown after apply', () => {
  it('is placed although its key holds a space', async () => {
    const [{ resource, message }] = await explained(
      'Error: Provider returned invalid result object after apply\n\nAfter the apply operation, the provider still indicated an unknown value for\nx_y.z["a b"].arn. All values must be known after apply.\n',
    );
    assert.deepEqual([resource, message.includes('(arn: still unknown')], ['x_y.z["a b"]', true]);
  });
});
