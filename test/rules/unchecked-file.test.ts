import assert from 'node:assert/strict';
import path from 'node:path';
import { checkFile } from '../../src/rules/registry.ts';
import { uncheckedFile } from '../../src/rules/unchecked-file.ts';
import { folder, moduleOf } from '../support/modules.ts';
import { casesFor, findingsIn, policy } from '../support/rule-cases.ts';

describe('unchecked-file', () => {
  const { flags, passes } = casesFor('unchecked-file');
  const binary = { problem: 'binary', reason: 'is not text' } as const;
  flags(
    'a binary template',
    { 'main.tf': 'output "o" { value = templatefile(«"t.tftpl"», {}) }', 't.tftpl': binary },
    { says: /is not text/ },
  );
  flags('deep nesting', `locals {\n a = ${'['.repeat(399)}«[»${'['.repeat(5000)}\n}`, { says: /400 levels/ });
  flags('broken Terraform JSON', { 'main.tf.json': '{"locals": {"a": 1,«}»}' }, { severity: 'error' });
  passes('JSON text nested far deeper', policy(`{"a": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`));
  passes('a fault past the depth that is read', policy('['.repeat(50_000) + '1,]'));
  passes('a template that renders itself', policy('${templatefile("p.tftpl", {})}${templatefile("p.tftpl", {})}'));
  it('reports a file that cannot be read, and checks the others', () => {
    const findings = findingsIn({ 'a.tf': binary, 'b.tf': 'locals { a = [1][2] }' });
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['unchecked-file', 'invalid-index'],
    );
  });
  it('reports a file of values that is binary or too deep', async () => {
    const files = {
      'a.tfvars': binary,
      'terragrunt.hcl': `a = ${'['.repeat(5000)}`,
      'b.tfvars': 'a = 1',
      'a.png': binary,
    };
    const { workspace } = moduleOf(files);
    const findings = await Promise.all(
      Object.keys(files).map((name) => checkFile(path.join(folder, name), workspace, [uncheckedFile])),
    );
    assert.deepEqual(
      findings.map((found) => found.map(({ severity }) => severity)),
      [['info'], ['warning'], [], []],
    );
  });
  flags(
    'lines that end in CR alone',
    { 'main.tf': '«# settings»\rlocals { a = 1 }\r' },
    { severity: 'error', says: /one line/ },
  );
  it('reports a file of values whose lines end in CR alone', async () => {
    const { workspace } = moduleOf({ 'a.tfvars': '# values\ra = 1\r', 'terragrunt.hcl': '# unit\rinputs = {}\r' });
    for (const name of ['a.tfvars', 'terragrunt.hcl'])
      assert.match((await checkFile(path.join(folder, name), workspace, [uncheckedFile]))[0].message, /CR alone/);
  });
  it('only notes a link whose target is not there yet', () => {
    const findings = findingsIn({ 'a.tf': { problem: 'missing', reason: 'does not exist' } }, 'unchecked-file');
    assert.deepEqual(
      findings.map(({ severity }) => severity),
      ['info'],
    );
  });
  it('refuses a template past 100,000 sequences, and checks one at the limit', () => {
    const rulesAt = (count: number) =>
      findingsIn(policy(`[${'${n},'.repeat(count)}]`, { n: 'type = number' })).map(({ rule }) => rule);
    assert.deepEqual(rulesAt(100_000), ['json-syntax']);
    assert.deepEqual(rulesAt(100_001), ['unchecked-file']);
  });
});
