import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { projectRoot } from '../../scripts/toolchain.ts';
import { allRules } from '../../src/analysis/all-rules.ts';

describe('the index of rules', () => {
  it('lists each rule', () => {
    const index = readFileSync(path.join(projectRoot, 'docs/rules/README.md'), 'utf8');
    const listed = [...index.matchAll(/^\| \[([\w-]+)\]\(\1\.md\)/gm)].map(([, id]) => id);
    assert.deepEqual(listed.sort(), allRules.map(({ id }) => id).sort());
  });
});
