import assert from 'node:assert/strict';
import { terradelve } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

describe('terradelve check', () => {
  const cwd = scratch({
    'my app,1/main.tf': 'locals { a = jsondecode(templatefile("${path.module}/é.json", {})) }\n',
    'my app,1/é.json': '{\r\n\t"😀漢": 1,\r\n}\r\n',
    'clean/main.tf': 'locals { a = 1 }\n',
  });
  const check = (...args) => terradelve(['check', ...args], { cwd });

  it('prints text, with the caret under the fault', async () => {
    const { stdout, stderr, exitCode } = await check();
    assert.match(stdout, /^my app,1\/é\.json:2:10: error: .*\[[\w-]+\]\n/);
    assert.ok(stdout.includes('    2 |  "😀漢": 1,\n      |           ^\n'), stdout);
    assert.match(stdout, /see my app,1\/main\.tf:1:\d+.*\n\n1 error\.$/s);
    assert.deepEqual([stderr, exitCode], ['', 1]);
  });

  it('prints JSON', async () => {
    const [found, ...others] = JSON.parse((await check('--format', 'json')).stdout).diagnostics;
    const { file, line, column, endLine, endColumn, severity } = found;
    assert.deepEqual([file, line, column, endLine, endColumn, severity], ['my app,1/é.json', 2, 10, 2, 11, 'error']);
    assert.deepEqual(others, []);
  });

  it('prints SARIF', async () => {
    const [{ tool, results }] = JSON.parse((await check('--format', 'sarif')).stdout).runs;
    assert.deepEqual(results[0].locations[0].physicalLocation, {
      artifactLocation: { uri: 'my%20app%2C1/%C3%A9.json' },
      region: { startLine: 2, startColumn: 10, endLine: 2, endColumn: 11 },
    });
    assert.ok(tool.driver.rules.some(({ id }) => id === results[0].ruleId));
    for (const { id, fullDescription, help } of tool.driver.rules) {
      assert.ok(fullDescription.text && help.text.length > 20, id);
      assert.doesNotMatch(help.text, /^#|\.md[#)]/, id);
    }
  });

  it('prints GitHub annotations', async () => {
    const { stdout } = await check('--format', 'github');
    assert.match(
      stdout,
      /^::error file=my app%2C1\/é\.json,line=2,endLine=2,col=10,endColumn=11,title=[\w-]+::[^\n]+$/,
    );
  });

  it('exits with 0 when clean, and with 2 for a path that does not exist', async () => {
    const clean = await check('clean', '--format', 'json');
    assert.deepEqual([JSON.parse(clean.stdout), clean.exitCode], [{ diagnostics: [] }, 0]);
    const { stdout, stderr, exitCode } = await check('nowhere');
    assert.deepEqual([stdout, stderr, exitCode], ['', 'terradelve: nowhere does not exist.', 2]);
  });

  it("confirms a syntax error with HashiCorp's parser, and prints no control character", async () => {
    const { stdout, exitCode } = await terradelve(['check'], { cwd: scratch({ 'main.tf': 'a = = "\x1b[2J"\n' }) });
    assert.match(stdout, /\[hcl-syntax\]/);
    assert.deepEqual([stdout.includes('\x1b'), exitCode], [false, 1]);
  });
});
