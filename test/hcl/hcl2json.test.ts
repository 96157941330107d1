import assert from 'node:assert/strict';
import { hclToJson, isValidHcl } from '../../src/hcl/hcl2json.ts';

describe('hcl2json', () => {
  it('converts a selection that has no final line break, and keeps long numbers whole', async () => {
    assert.equal(
      await hclToJson('id = 12345678901234567890123\ntext = <<E\n"7" ${var.a}\nE'),
      '{\n  "id": 12345678901234567890123,\n  "text": "\\"7\\" ${var.a}\\n"\n}\n',
    );
  });

  it('names the line of a syntax error', async () => {
    await assert.rejects(hclToJson('a = 1\nb = 2 3\n'), /^Error: Line 2: Missing newline after argument/);
  });

  it('judges syntax alone, and answers calls made at once in order', async () => {
    const texts = ['a = 1e3\n', 'a = = 1\n', 'a "x" {}\na {}\n'];
    assert.deepEqual(await Promise.all(texts.map(isValidHcl)), [true, false, true]);
  });

  it('refuses very deep nesting and works afterwards', async () => {
    await assert.rejects(hclToJson(`a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`), /nested too deeply/);
    assert.equal(await isValidHcl('a = 1\n'), true);
  });
});
