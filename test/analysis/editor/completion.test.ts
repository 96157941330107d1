import assert from 'node:assert/strict';
import { caller, cursorIn, variables } from './cursor.ts';

async function labels(files) {
  const { analyzer, at } = await cursorIn(files);
  return analyzer
    .completions(...at)
    .map(({ label }) => label)
    .sort()
    .join(' ');
}

describe('completion', () => {
  for (const [name, text, expected] of [
    ['main.tf', 'locals {\n a = var.net.‸\n}', 'name subnets'],
    ['main.tf', 'locals {\n a = "x${var.net.subnets[0].p‸}"\n}', 'cidr public'],
    ['main.tf', 'locals {\n a = [for s in var.net.subnets : s.‸]\n}', 'cidr public'],
    ['main.tf', 'locals {\n a = var.net.subnets[*].‸\n}', 'cidr public'],
    ['main.tf', 'locals {\n a = ‸\n}', ''],
    ['main.tf', 'locals {\n # var.net.‸\n}', ''],
    ['a.tfvars', 'zones = []\n‸', 'net token'],
    ['a.tfvars', 'net = {\n name = "a"\n ‸\n}', 'subnets'],
    ['a.tfvars', 'net = {\r\n subnets = [{ p‸ }]\r\n}', 'cidr public'],
    ['a.tfvars', 'net = {\n na‸ = "a"\n}', 'name subnets'],
    ['a.tfvars', 'net = {\n name = "‸"\n}', ''],
    ['sub/main.tf', 'module "m" {\n source = "../"\n net = { subnets = [{ cidr = "", ‸ }] }\n}', 'public'],
  ]) {
    it(`offers "${expected}" in ${name}: ${JSON.stringify(text)}`, async () => {
      assert.equal(await labels({ 'variables.tf': variables, [name]: text }), expected);
    });
  }

  for (const [text, expected] of [
    ['{"a": "${‸}"}', 'net role token zones'],
    ['{"a": "${n‸\n', 'net role token zones'],
    ['%{ for s in net.subnets }${‸}%{ endfor }', 'net role s token zones'],
    ['%{ for s in net.subnets }${s.‸}%{ endfor }', 'cidr public'],
    ['%{ if ‸ }', 'net role token zones'],
    ['{‸}', ''],
  ]) {
    it(`offers "${expected}" in the template ${JSON.stringify(text)}`, async () => {
      assert.equal(await labels({ 'main.tf': caller, 't/a.json.tftpl': text }), expected);
    });
  }

  it('offers the files on a path', async () => {
    const path = (typed) => ({
      'main.tf': `locals { a = templatefile("${typed}", {}) }`,
      't/a.tftpl': '',
      'b.tpl': '',
    });
    assert.equal(await labels(path('${path.module}/‸')), 'b.tpl t');
    assert.equal(await labels(path('${path.module}/t/a.‸')), 'a.tftpl');
    assert.equal(await labels(path('t/‸')), 'a.tftpl');
  });

  it('offers the names that a template uses and its call does not pass', async () => {
    const call = 'locals {\n a = templatefile("a.tftpl", {\n x1 = 1\n ‸\n })\n}';
    assert.equal(await labels({ 'main.tf': call, 'a.tftpl': '${x1} %{ for v in y }${v}%{ endfor }' }), 'y');
  });
});
