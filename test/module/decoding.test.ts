import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isKnown } from '../../src/module/evaluation/unknowns.ts';
import { Evaluator } from '../../src/module/evaluator.ts';
import { loadDecoders } from '../../src/module/functions/decoding.ts';
import { encodeJson } from '../../src/module/functions/encoding.ts';
import { textOf } from '../../src/module/value.ts';
import { terraformValue } from '../support/evaluate.ts';
import { moduleOf } from '../support/modules.ts';
import { findingsIn } from '../support/rule-cases.ts';

/** Checks that whatever we know of each document is what Terraform decodes. Gives those that we do not know. */
async function unknownOf(decoder: string, documents: string[]) {
  const locals = documents.map((_, i) => `d${i} = try(${decoder}(file("${i}.txt")), "invalid")\n`);
  const files = {
    ...Object.fromEntries(documents.map((text, i) => [`${i}.txt`, text])),
    'main.tf': `locals {\nall = [${documents.map((_, i) => `local.d${i}`)}]\n${locals.join('')}}\n`,
  };
  const module = moduleOf(files);
  await loadDecoders(module);
  const [evaluator, expected] = [new Evaluator(module), await terraformValue(files)];
  return documents.filter((text, i) => {
    const value = evaluator.local(`d${i}`);
    if (!isKnown(value)) return true;
    // A document that only Terraform refuses stops it anyway.
    if (expected[i] !== 'invalid')
      assert.deepEqual(JSON.parse(textOf(encodeJson(evaluator.scope(''), value))!), expected[i], JSON.stringify(text));
  });
}

const joined = (tokens: string[], seed: number) =>
  fc
    .sample(fc.array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 8 }), { seed, numRuns: 200 })
    .map((parts) => parts.join(''));

describe('decoding', () => {
  it('reads YAML as Terraform does, or not at all', async () => {
    const clear = [
      '[y, Yes, ON, n, no, Off, yEs, "no"]',
      'a: [1, 1.30, True, ~, "no", 1.2.3]\nb:\n80: x\r\nc: 1\rd: 2',
      'a: &a {k: 1, j: 2}\nb: {<<: *a, j: 3}\nc: |\n  x\n',
    ];
    const disputed = [
      'on: 1',
      'a: 010',
      'a: 2020-01-02',
      'a: &a {k: 1}\nb: {k: 0, <<: *a}',
      '1.0: a',
      'a: 12345678901234567891',
    ];
    assert.deepEqual(await unknownOf('yamldecode', [...clear, ...disputed]), disputed);
    await unknownOf(
      'yamldecode',
      joined(['a', ': ', '- ', '\n', '  ', '0', '1', '.', 'e', '"', '[', ']', ',', ' #', 'no'], 1),
    );
  });

  it('reads CSV as Terraform does, or not at all', async () => {
    assert.deepEqual(await unknownOf('csvdecode', ['a, b\r\n1, 2\n\n"x,""y",3\n', 'a,b\n', 'a,b\n1\n']), ['a,b\n1\n']);
    await unknownOf('csvdecode', joined(['a', 'b', ',', '\n', '\r\n', '"', ' '], 2));
  });

  it('judges what is read from a document', async () => {
    const files = {
      'main.tf': 'output "o" { value = [for t in yamldecode(file("teams.yaml")).teams : t.owners] }',
      'teams.yaml': 'teams:\n  - owner: a\n',
    };
    await loadDecoders(moduleOf(files));
    assert.match(findingsIn(files)[0].message, /Did you mean "owner"/);
  });

  it('leaves unknown a number that a double does not hold', () => {
    const evaluator = new Evaluator(
      moduleOf('locals {\na = "${12345678901234567891}-"\nb = "${1/3}-"\nc = "${1e-7}-"\nd = "${0.25}-"\n}'),
    );
    assert.deepEqual(
      [...'abcd'].map((name) => textOf(evaluator.local(name))),
      [undefined, undefined, '0.0000001-', '0.25-'],
    );
  });
});
