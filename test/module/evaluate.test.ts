import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isKnown } from '../../src/module/evaluation/unknowns.ts';
import { Evaluator } from '../../src/module/evaluator.ts';
import { encodeJson } from '../../src/module/functions/encoding.ts';
import { defaultInputs } from '../../src/module/inputs.ts';
import { instancesOf } from '../../src/module/instances.ts';
import { placeAt } from '../../src/module/scope-at.ts';
import { evaluate } from '../../src/module/evaluation/evaluate.ts';
import { formatType } from '../../src/module/types.ts';
import { textOf, typeOf } from '../../src/module/value.ts';
import { terraformValue } from '../support/evaluate.ts';
import { moduleOf } from '../support/modules.ts';

/** Checks that each expression is wholly known, and is what Terraform makes of it. */
async function agree(expressions: string[], more: Record<string, string> = {}) {
  const names = expressions.map((_, i) => `local.e${i}`);
  const files = {
    ...more,
    'main.tf': `locals {\nall = [${names}]\n${expressions.map((text, i) => `e${i} = ${text}\n`).join('')}}\n`,
  };
  const module = moduleOf(files);
  const evaluator = new Evaluator(module, { inputs: defaultInputs(module) });
  const expected = await terraformValue(files);
  expressions.forEach((text, i) => {
    const value = evaluator.local(`e${i}`);
    assert.ok(isKnown(value), text);
    assert.deepEqual(JSON.parse(textOf(encodeJson(evaluator.scope(''), value))!), expected[i], JSON.stringify(text));
  });
}

describe('the evaluator', () => {
  it('computes what Terraform does', () =>
    agree(
      `[1 + 2 * 3, 7 % 4, -7 % 4, 1 / 4, "2" * 3, 1 < 2, 2 <= 1, "1" == 1, null == null, !true || false, true ? "a" : "b"]
[for i, v in ["a", "b"] : "\${i}\${v}" if v != "a"]
{ for k, v in { b = 1, a = 1 } : v => k... }
[for k, v in toset(["b", "a", "b"]) : k]
[[{ a = [1] }][*].a[0], [{ a = [1] }].*.a[0], { a = 1 }[*].a, null[*], [1, 2]["1"], [1, 2].0]
[format("%s-%d%% %q %[1]v", "a", 2, "x\\"y"), formatlist("%s=%s", ["a", "b"], "c"), join(", ", [1, true]), split(",", "a,,b")]
[replace("a.b.c", ".", "--"), indent(2, "a\\nb"), trimspace(" a \\n"), chomp("a\\r\\n\\n"), trim("xaby", "yx"), trimprefix("aab", "a"), trimsuffix("abb", "b")]
[lower("Aé"), upper("aé"), basename("a/b.c"), startswith("ab", "a"), endswith("ab", "a"), strcontains("ab", "b"), length("abc")]
[jsonencode({ b = "<é>\\n", a = [null, 1.5] }), jsondecode("{\\"a\\": [1, null]}")]
[range(3), range(1, 7, 2), tolist([1, "a"]), toset([2, 10, 2]), distinct(["b", "a", "b"]), distinct([1, "1"]), distinct([{ a = 1, b = 2 }, { b = 2, a = 1 }]), sort(["b", "B", "10"]), reverse([1, 2]), slice([1, 2, 3], 1, 2)]
[compact(["", "a", null]), concat([1], [], [2]), flatten([[1, [2]], [], 3]), element([1, 2], 3), one([]), one([1]), index(["a", "b"], "b"), contains(["a"], "b")]
[merge({ a = 1 }, null, { a = 2, b = 3 }), merge([{ a = 1 }, { b = 2 }]...), lookup({ a = 1 }, "b", 2), keys({ b = 1, a = 2 }), values({ b = 1, a = 2 }), zipmap(["a"], [1]), tomap({ a = 1, b = "c" })]
[min(2, 1), max([1, 2]...), abs(-1), ceil(1.2), floor(1.8), tostring(1), tonumber("1"), tobool("true"), alltrue([]), anytrue([false, true]), coalesce(null, "", "a")]
[try({}.a, [][0], 3), can({}.a), can(1), try(templatefile("none", {}), "b"), try(templatefile("t.tftpl", {}), "c")]
[var.o, var.n, file("\${path.module}/t.tftpl"), templatefile("t.tftpl", { a = 1 }), templatestring(local.t, { a = 2 }), fileexists("none"), fileset(path.module, "*.tftpl")]`.split(
        '\n',
      ),
      {
        't.tftpl': 'a${a}\n',
        'terraform.tfvars': 'o = { a = 1 }\nn = null\n',
        'variables.tf':
          'variable "o" { type = object({ a = string, b = optional(set(number), [2, 1]) }) }\nvariable "n" {\n default = 4\n nullable = false\n}\nlocals { t = "b$${a}" }\n',
      },
    ));

  it('strips and unindents templates as Terraform does', async () => {
    const strip = fc.constantFrom('', '~');
    const sequence = (mark: string, inside: string) =>
      fc.tuple(strip, strip).map(([left, right]) => `${mark}{${left} ${inside} ${right}}`);
    const text = fc.oneof(
      fc.constantFrom('a', ' ', '  ', '\t', '\n', '\n  ', '\n    ', '$${', '%%{', '$ ', '\\n'),
      sequence('$', '"v"'),
    );
    const run = fc.array(text, { maxLength: 4 }).map((parts) => parts.join(''));
    const template = fc
      .oneof(
        fc.tuple(run, sequence('%', 'if false'), run, sequence('%', 'else'), run, sequence('%', 'endif'), run),
        fc.tuple(run, sequence('%', 'for x in [1, 2]'), run, sequence('%', 'endfor'), run),
        fc.tuple(run, run),
      )
      .map((parts) => parts.join(''));
    const templates = fc.sample(template, { seed: 5, numRuns: 200 });
    await agree(
      templates.flatMap((body, i) => [
        `"${body.replaceAll('\n', '\\n')}"`,
        `<<E\n${body}\nE`,
        `<<-E\n   ${body}\n  E`,
        `templatefile("${i}.tftpl", {})`,
      ]),
      Object.fromEntries(templates.map((body, i) => [`${i}.tftpl`, body])),
    );
  });

  it('knows the type of what it cannot compute', () => {
    const text = `variable "v" { type = map(object({ ports = set(number) })) }
resource "a_b" "c" {
  for_each = var.v
  dynamic "d" {
    for_each = each.value.ports
    content { x = [for v in values(var.v) : { n = d.value, all = flatten([v.ports]) }] }
  }
}`;
    const module = moduleOf(text);
    const { attribute, outerScope } = placeAt(new Evaluator(module), module.files[0], text.indexOf('[for'));
    assert.equal(
      formatType(typeOf(evaluate(attribute!.value, outerScope))),
      'list(object({ n = number, all = list(number) }))',
    );
  });

  it('gives instances only when the values settle them', () => {
    const module = moduleOf('variable "v" { default = { b = 1, a = 2 } }\nresource "a_b" "c" { for_each = var.v }');
    const resource = module.resources.get('a_b.c')!;
    assert.equal(instancesOf(new Evaluator(module), resource), undefined);
    assert.deepEqual(
      instancesOf(new Evaluator(module, { inputs: defaultInputs(module) }), resource)!.map(({ key }) => textOf(key)),
      ['a', 'b'],
    );
  });
});
