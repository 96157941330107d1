import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import fc from 'fast-check';
import { Analyzer } from '../../src/analysis/analyzer.ts';

/** A module whose findings depend on other blocks, other files and a called module. */
export const tangled = {
  'main.tf': `# Policies
locals {
  open = "{\\"a\\": 1,"
  last = "\\"b\\": 2"
}

locals {
  whole = "\${local.open} \${local.last}}"
  spare = "{\\"a\\": \${var.number}}"
}

resource "aws_iam_policy" "joined" {
  policy = local.whole // used here
}

resource "aws_iam_policy" "inline" {
  for_each = toset(var.names)
  policy   = <<-EOT
    {"n": \${var.number}, "s": "\${var.text}", "k": "\${each.key}", "r": \${module.child.size}}
  EOT
}

resource "aws_iam_policy" "given" {
  policy = "{\\"n\\": \${var.number}, \\"s\\": \\"\${var.text}\\", \\"d\\": \${data.template_file.part.rendered}}"
}

resource "aws_iam_policy" "rendered" {
  policy = templatefile("\${path.module}/list.json.tftpl", { names = var.names, number = var.number })
}

resource "aws_iam_policy" "read" {
  policy = file("\${path.module}/plain.json")
}

module "child" {
  source = "./child"
  text   = var.text
}
`,
  'variables.tf': `variable "number" {
  type    = number
  default = 1
}

variable "text" {
  default = "plain"
}

variable "names" {
  type    = list(string)
  default = ["a", "b"]
}

variable "broken" {
  default = "[1,]"
}

output "decoded" {
  value = jsondecode(var.broken)
}

data "template_file" "part" {
  template = "[$\${item}]"
  vars     = { item = 1 }
}
`,
  'extra.tf.json':
    '{"locals": {"fromJson": "${jsondecode(local.whole)}"}, "output": {"o": {"value": ["${var.text}"]}}}\n',
  'terraform.tfvars': 'number = 2\nnames = ["x"]\n',
  'list.json.tftpl': '{"n": ${number}, "names": [%{ for i, n in names }%{ if i > 0 },%{ endif }"${n}"%{ endfor }]}\n',
  'plain.json': '{"Statement": "${aws_iam_policy.other.arn}"}\n',
  'child/main.tf': `variable "text" {}
output "size" { value = 1 }
resource "aws_iam_policy" "own" { policy = "{\\"t\\": \\"\${var.text}\\"}" }
`,
};

const snippets = [
  ...',"{}[]()\n#.\\ x1😀',
  ...['', '${', '%{', '/*', '*/', '\\"', '\\n', '<<EOT\n', 'EOT\n', '\r\n', 'var.text', 'local.spare', 'null'],
  '\nresource "aws_iam_policy" "other" { policy = local.spare }\n',
  '\nvariable "number" { type = string }\n',
  '\nlocals { last = "" }\n',
  '\ntext = "a\\"b"\n',
];

export const edit = fc.record({
  file: fc.nat(),
  at: fc.noBias(fc.nat()),
  removes: fc.constantFrom(0, 0, 0, 1, 1, 4, 60),
  inserts: fc.constantFrom(...snippets),
  /** Most edits are taken back, so that the code stays near what parses. */
  stays: fc.constantFrom(false, false, true),
});

/** Each text that a file has in turn. */
export function* versions(texts: Map<string, string>, edits): Generator<[string, string]> {
  for (const { file, at, removes, inserts, stays } of edits) {
    const [name, before] = [...texts][file % texts.size]!;
    const start = at % (before.length + 1);
    const after = before.slice(0, start) + inserts + before.slice(start + removes);
    yield [name, after];
    if (stays) texts.set(name, after);
    else yield [name, before];
  }
}

function sessionOf(texts: Map<string, string>) {
  const { session } = new Analyzer(fs);
  for (const [file, text] of texts) session.setText(file, text);
  return session;
}

/** Types into one session, which must never fail, and always agree with a new one. Gives the findings of each step. */
export async function replay(initial: Map<string, string>, typed: Iterable<[string, string]>) {
  const texts = new Map(initial);
  const session = sessionOf(texts);
  const results = [await session.diagnose()];
  for (const [file, text] of typed) {
    session.setText(file, text);
    const result = await session.diagnose();
    assert.deepEqual(result.failures, []);
    assert.deepEqual(result, await sessionOf(texts.set(file, text)).diagnose(), `after ${file} became:\n${text}`);
    results.push(result);
  }
  return results.map(({ diagnostics }) => diagnostics);
}
