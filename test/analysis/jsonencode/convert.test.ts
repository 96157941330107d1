import assert from 'node:assert/strict';
import { execa } from 'execa';
import fc from 'fast-check';
import { toJsonencode } from '../../../src/analysis/jsonencode/convert.ts';
import { parseFile, parseTemplate } from '../../../src/hcl/parse.ts';
import { scratch } from '../../support/scratch.ts';
import { inputs, kinds, templates } from './templates.ts';

const facts = { kindOf: (node) => kinds[node.name] ?? 'any', knownText: () => '' };
const convertFile = (text) => toJsonencode({ path: 't', text }, parseTemplate(text).expression, facts).text;

describe('convert to jsonencode()', () => {
  it('writes what a person would', () => {
    const text = `locals {
  policy = <<-EOT
    {
      "Version": "2012-10-17",
      "Sid": "\${word}",
      "aws:Tags": \${jsonencode(tags)},
      "Ports": [%{ for i, p in ports }{"port": \${count}}%{ if i < 2 },%{ endif }%{ endfor }],
      "Actions": ["get", %{ if yes }"put",%{ endif }]
    }
  EOT
}
`;
    const edit = toJsonencode({ path: 't', text }, parseFile(text).blocks[0].attributes[0].value, facts);
    assert.equal(
      text.slice(0, edit.start) + edit.text + text.slice(edit.end),
      `locals {
  policy = jsonencode({
    Version    = "2012-10-17"
    Sid        = word
    "aws:Tags" = tags
    Ports = [for p in ports : {
      port = count
    }]
    Actions = concat(["get"], yes ? ["put"] : [])
  })
}
`,
    );
  });

  it('keeps CRLF', () => {
    assert.equal(convertFile('{\r\n"a": 1}\r\n'), '${jsonencode({\r\n  a = 1\r\n})}\r\n');
  });

  for (const [template, reason] of [
    ['#!/bin/sh', /not JSON/],
    ['{"a": "${replace(word, "\\n", "\\\\n")}"}', /escaped twice/],
    ['["${join("\\",\\"", words)}"]', /escaped twice/],
    ['[${count}${count}]', /only a part/],
    ['[1, ${yes ? "2," : ""} 3]', /only a part/],
    ['[1, ${yes ? "2," : ""}%{ if yes }3%{ endif }]', /commas of its own/],
    ['%{ if yes }[%{ endif }1%{ if yes }]%{ endif }', /do not pair up/],
    ['{"a": 1, ${json}}', /do not pair up/],
    ['['.repeat(5000), /nested too deeply/],
  ]) {
    it(`refuses ${template.slice(0, 50)}`, () => assert.throws(() => convertFile(template), reason));
  }

  it('decodes to the same value in real Terraform', async () => {
    const samples = fc.sample(templates, { seed: Number(process.env.SEED ?? 3), numRuns: 300 });
    const files = Object.fromEntries(
      samples.flatMap((text, i) => [
        [`${i}.before`, text],
        [`${i}.after`, convertFile(text)],
      ]),
    );
    const render = (side) => `jsonencode(jsondecode(templatefile("\${i}.${side}", local.inputs)))`;
    const { stdout } = await execa('terraform', ['console', '-no-color'], {
      cwd: scratch({ ...files, 'main.tf': `locals {\n inputs = ${inputs}\n}\n` }),
      input: `base64encode(jsonencode([for i in range(${samples.length}) : [${render('before')}, try(${render('after')}, "fails")]]))`,
    });
    const pairs = JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString());
    assert.equal(pairs.length, samples.length);
    const wrong = samples.map((_, i) => i).filter((i) => pairs[i][0] !== pairs[i][1]);
    const [shortest] = wrong.sort((a, b) => samples[a].length - samples[b].length);
    assert.equal(
      wrong.length,
      0,
      `${samples[shortest]}\n${files[`${shortest}.after`]}\n${pairs[shortest]?.join('\n')}`,
    );
  });
});
