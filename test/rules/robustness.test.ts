import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { loadDecoders } from '../../src/module/functions/decoding.ts';
import { folder, moduleOf } from '../support/modules.ts';
import { findingsIn } from '../support/rule-cases.ts';

const files = {
  'main.tf': `variable "v" {
  type    = map(object({ n = optional(list(number), [1]) }))
  default = { a = {} }
}
locals {
  rows = [for r in csvdecode(file("a.csv")) : r.a if r.b != ""]
  keys = { for t in yamldecode(file("a.yaml")).all[*].k : t => format("%s-%d", t, -1e3) }
}
resource "aws_iam_policy" "p" {
  for_each = var.v
  policy   = templatefile("a.tftpl", { xs = each.value.n, on = local.rows[0] == "1" })
  dynamic "d" {
    for_each = local.keys
    content { definition = <<-E
      {"a": "\${d.value}", "b": \${true ? jsonencode(jsondecode(file("a.json"))) : "\\"\\""},}
    E
    }
  }
}
`,
  'a.tf.json': '{ "output": { "o": [{ "value": "${var.v[\\"a\\"].m}", "//": [1.5e3, null] }] } }\n',
  'a.tftpl': '{"a": [\n%{ for i, x in xs ~}\n"$${a}${x}"%{ if on },%{ else } %{ endif }\n%{ endfor ~}\n]}\n',
  'a.json': '{"a": [1.5e3, -0, true, null, "\\u00e9\\n"], "b": {}, /* c */ "a": \'d\'}\n',
  'a.yaml': 'base: &b { k: a }\nall:\n  - <<: *b\n  - k: |\n      b\n',
  'a.csv': 'a,b\n1,"x""y"\n',
};
const tokens = [...'"\'{}[]()\\\n ,=:.*?#-', '${', '%{', '<<E\n', 'for ', 'null', '...', ''];

/** Runs every module rule. Each finding and fix must lie within its file. */
function check(name: string, text: string) {
  const changed = { ...files, [name]: text };
  const findings = findingsIn(changed);
  for (const { location, fixes = [] } of findings) {
    for (const { file, start, end } of [location, ...fixes.flatMap(({ edits }) => edits)])
      assert.ok(start >= 0 && start <= end && end <= changed[path.relative(folder, file)].length, text);
  }
  return findings;
}

describe('modules that are half typed or damaged', () => {
  before(() => loadDecoders(moduleOf(files)));

  for (const [name, sample] of Object.entries(files)) {
    it(`checks every prefix and some mutations of ${name}`, () => {
      assert.ok(check(name, sample).length >= 3);
      for (let end = 0; end < sample.length; end++) check(name, sample.slice(0, end));
      const edit = fc.tuple(fc.nat(sample.length), fc.nat(6), fc.constantFrom(...tokens));
      const mutate = (text, [at, length, token]) => text.slice(0, at) + token + text.slice(at + length);
      fc.assert(
        fc.property(
          fc.array(edit, { minLength: 1, maxLength: 3 }),
          (edits) => void check(name, edits.reduce(mutate, sample)),
        ),
        { seed: 4, numRuns: 150 },
      );
    });
  }
});
