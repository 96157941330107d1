import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { scratch } from '../support/scratch.ts';
import { edit, replay, tangled, versions } from './edits.ts';

describe('a session under edits', () => {
  const root = scratch(tangled);
  const texts = () => new Map(Object.entries(tangled).map(([name, text]) => [path.join(root, name), text]));

  it('gives the findings of a fresh run after each random edit', async () => {
    const seen = new Set();
    for (const edits of fc.sample(fc.array(edit, { minLength: 10, maxLength: 10 }), { seed: 3, numRuns: 12 })) {
      for (const { rule } of (await replay(texts(), versions(texts(), edits))).flat()) seen.add(rule);
    }
    assert.ok(seen.size >= 5, [...seen].join());
  });

  for (const [cause, name, from, to] of [
    ['a local value', 'main.tf', '2"', '2,"'],
    ["a variable's type", 'variables.tf', 'type    = number', 'type    = list(number)'],
    ['a variable file', 'terraform.tfvars', 'number = 2', 'text = "a\\"b"'],
    ['a data source', 'variables.tf', '{item}]', '{item},]'],
    ['a template', 'list.json.tftpl', 'i > 0', 'i > 1'],
    ['a called module', 'child/main.tf', 'value = 1', 'value = "a b"'],
    ['the names declared', 'main.tf', '"joined"', '"other"'],
    ['the text above a default', 'variables.tf', 'variable', '\nvariable'],
  ]) {
    it(`follows a change of ${cause} into the blocks that are unchanged`, async () => {
      const [before, after] = await replay(texts(), [[path.join(root, name), tangled[name].replace(from, to)]]);
      assert.notDeepEqual(after, before);
    });
  }

  it("follows a change of an argument into a called module's output", async () => {
    const child = 'variable "text" {}\noutput "size" { value = jsondecode("[\\"${var.text}\\"]") }\n';
    const [, before, after] = await replay(texts(), [
      [path.join(root, 'child/main.tf'), child],
      [path.join(root, 'main.tf'), tangled['main.tf'].replace('text   = var.text', 'text = "a\\nb"')],
    ]);
    const inChild = (found) => found.filter(({ file }) => file.includes('child')).map(({ rule }) => rule);
    assert.deepEqual([inChild(before), inChild(after)], [[], ['json-unescaped-value']]);
  });

  it('survives the prefixes of each kind of file, as if it were typed', async () => {
    for (const [file, text] of texts()) {
      await replay(
        texts(),
        Array.from(text, (_, end): [string, string] => [file, text.slice(0, end)]).filter(
          (_, end) => text.length < 200 || end % 7 === 0,
        ),
      );
    }
  });
});
