import assert from 'node:assert/strict';
import { scratch } from '../support/scratch.ts';
import { broken, checked, diagnosticsIn } from './checked.ts';

describe('.terradelve.json', () => {
  it('sets severities, and the nearest file wins', async () => {
    const [{ rule }] = await diagnosticsIn(scratch({ 'main.tf': broken }));
    const level = (name) => JSON.stringify({ rules: { [rule]: name } });
    const root = scratch({
      '.terradelve.json': `\uFEFF${level('hint')}`,
      'a/b/main.tf': broken,
      'c/.terradelve.json': level('off'),
      'c/main.tf': broken,
    });
    assert.deepEqual(
      (await diagnosticsIn(root)).map(({ severity }) => severity),
      ['hint'],
    );
  });

  it('excludes paths', async () => {
    const files = { 'a/fixtures/main.tf': broken, 'b/old.tf': broken, 'c/main.tf': broken };
    const root = scratch({ '.terradelve.json': '{"exclude": ["fixtures/", "old.tf"]}', ...files });
    assert.deepEqual(await checked(root), ['c/main.tf:1']);
  });

  for (const [text, message] of [
    ['{"rules": {,}}', /not JSON/],
    ['{"rules": {"nonsense": "off"}}', /no such rule/],
    ['{"rules": {"hcl-syntax": "loud"}}', /Expected one of "error"/],
    ['{"rule": {}}', /no such setting/],
    ['{"exclude": "a"}', /Expected a list/],
  ] as const) {
    it(`reports ${text}, and still checks`, async () => {
      const diagnostics = await diagnosticsIn(
        scratch({ '.terradelve.json': text, 'a/main.tf': broken, 'b/main.tf': '' }),
      );
      assert.match(diagnostics[0].message, message);
      assert.equal(diagnostics.length, 2);
    });
  }
});
