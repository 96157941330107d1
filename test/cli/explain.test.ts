import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { crash, exampleProvider, requireDash, run } from '../logs/terraform.ts';
import { terradelve } from '../support/cli.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

describe('terradelve explain', () => {
  it('explains a crash from a file or a pipe, with paths relative to the working folder', async () => {
    const cwd = scratch();
    cpSync(exampleProvider, cwd, { recursive: true });
    const { all } = await crash('terraform', path.join(cwd, 'config'));
    writeFiles(cwd, { 'crash.log': all });
    const json = await terradelve(['explain', 'crash.log', '--config', 'config', '--format', 'json'], { cwd });
    const [{ kind, resource, frame }] = JSON.parse(json.stdout).findings;
    assert.deepEqual(
      [kind, resource, frame.file, json.exitCode],
      ['panic', 'dash_dashboard.latency', 'internal/provider/resource_dashboard.go', 1],
    );
    const text = await terradelve(['explain', '-'], { cwd: path.join(cwd, 'config'), input: all });
    assert.match(
      text.stdout,
      /^input:\d+: error: The dash provider crashed[^]*at \.\.\/internal\/provider\/resource_dashboard.go:\d+\n {2}at main.tf:\d+:\d+/,
    );
  });

  it('exits with 0 when there is nothing to do, or nothing that it knows', async () => {
    const cwd = scratch({ 'main.tf': `${requireDash}resource "dash_team" "a" { label = "a" }` });
    const harmless = await terradelve(['explain', '-'], {
      cwd,
      input: (await run('terraform', cwd, ['plan'], { TF_LOG: 'warn' })).all,
    });
    assert.match(harmless.stdout, /Nothing to do for dash_team.a/);
    const unknown = await terradelve(['explain', '-'], { input: '' });
    assert.match(unknown.stdout, /^Nothing in this output/);
    assert.deepEqual([harmless.exitCode, unknown.exitCode], [0, 0]);
  });

  it('exits with 2 on input that it cannot read', async () => {
    const cwd = scratch({ 'log.gz': Buffer.from([0x1f, 0x8b, 8]) });
    for (const [args, message] of [
      [['none.log'], /none.log does not exist/],
      [['.'], /is a folder/],
      [['log.gz'], /compressed/],
      [['log.gz', '--config', 'none'], /none is not a folder/],
    ]) {
      const { stderr, exitCode } = await terradelve(['explain', ...args], { cwd });
      assert.match(stderr, message);
      assert.equal(exitCode, 2);
    }
  });
});
