import assert from 'node:assert/strict';
import { calling, checkValues, flags, module, passes, unit } from '../support/values.ts';

describe('value-type', () => {
  it('marks the part of a variable file that does not fit', async () => {
    await flags({ 'terraform.tfvars': 'ports = [80, "http"]' }, 'value-type', '"http"', /^ports\[1\] is a string/);
    await flags({ 'a.auto.tfvars.json': '{"tags": {"a": ["x"]}}' }, 'value-type', '["x"]', /^tags\.a is a list/);
  });

  it('rewrites a string that was meant as a list', async () => {
    const fixed = await flags(
      { 'terraform.tfvars': 'names = "a, b"' },
      'value-type',
      '"a, b"',
      /neither split nor parsed/,
    );
    assert.equal(fixed['terraform.tfvars'], 'names = ["a", "b"]');
  });

  it('names a misspelt required attribute', async () => {
    const fixed = await flags(
      calling('server = { hots = "h" }'),
      'value-type',
      '{ hots = "h" }',
      /lacks the required attribute host/,
    );
    assert.match(fixed['main.tf'], /\{ host = "h" \}/);
  });

  it('judges module arguments by what is known of them', async () => {
    await flags(calling('names = var.x', 'variable "x" { type = string }'), 'value-type', 'var.x', /is a string/);
    await flags(
      calling('label = split(",", var.x)', 'variable "x" {}'),
      'value-type',
      'split(",", var.x)',
      /is a list/,
    );
    await passes(
      calling('names = var.x\n  size = "3"\n  tags = a.b.c\n  ports = toset([1])\n  server = null', 'variable "x" {}'),
    );
  });

  it('flags known text that no unknown can mend, and a forbidden null', async () => {
    await flags(calling('size = "${var.x}GB"', 'variable "x" {}'), 'value-type', '"${var.x}GB"', /number/);
    await flags(
      { 'terraform.tfvars': 'x = null', 'main.tf': 'variable "x" { nullable = false }' },
      'value-type',
      'null',
      /nullable = false/,
    );
  });

  it('marks the argument that passes a local of the wrong kind', async () => {
    await flags(calling('enabled = local.t', 'locals {\n  t = { a = 1 }\n}'), 'value-type', 'local.t', /bool/);
  });

  it('warns of an attribute that the elements of each.value lack', async () => {
    const { findings } = await checkValues({
      ...calling('for_each = var.all\n  x = each.value', 'variable "all" { type = map(list(object({ a = string }))) }'),
      'm/main.tf': 'variable "x" { type = list(object({ a = string, b = string })) }',
    });
    assert.equal(findings[0].severity, 'warning');
    assert.match(findings[0].message, /Each element of x lacks the required attribute b/);
  });

  it('judges defaults', async () => {
    await flags(
      { 'main.tf': 'variable "a" {\n  type = list(any)\n  default = ["a", {}]\n}' },
      'value-type',
      '["a", {}]',
      /no type in common/,
    );
  });

  it('judges only the value that wins', async () => {
    await passes({ 'terraform.tfvars': 'names = "a"', 'z.auto.tfvars': 'names = []' });
  });

  it('finds the module of a variable file by its names', async () => {
    await flags({ 'env/prod.tfvars': 'names = "a"\nlabel = "x"' }, 'value-type', '"a"', /list\(string\)/);
    await passes({ 'env/prod.tfvars': 'names = "a"\nbucket = "x"', 'example.tfvars': 'size = "<a number>"' });
  });

  it('flags a collection that stays text for want of a type', async () => {
    const main = 'variable "x" {}\nresource "terraform_data" "a" {\n  for_each = var.x\n}';
    const fixed = await flags(
      { 'a.sh': `terraform plan -var 'x={a=1}'`, 'main.tf': main },
      'value-type',
      `'x={a=1}'`,
      /one string/,
    );
    assert.match(fixed['main.tf'], /^variable "x" \{\n {2}type = any\n\}/);
    await passes(unit('x = { a = 1 }', '', main.replace('var.x', 'jsondecode(var.x)')));
  });

  it('judges Terragrunt inputs, included ones too', async () => {
    await flags(unit('tags = ["a"]'), 'value-type', '["a"]', /cannot convert to map/);
    const include = 'include {\n  path = find_in_parent_folders("root.hcl")\n}';
    await flags({ ...unit('', include), 'root.hcl': 'inputs = { size = "big" }' }, 'value-type', '"big"', /number/);
    await passes({ ...unit('size = 1\n  label = ["as", "json"]', include), 'root.hcl': 'inputs = { size = "big" }' });
    await flags(
      { ...unit(''), 'a.sh': 'cd live; terragrunt run -- plan -var size=big', 'm/main.tf': module },
      'value-type',
      'size=big',
      /number/,
    );
  });

  it('passes what a call with no instances would be given', async () => {
    await passes(calling('count = local.on ? 1 : 0\n  tags = local.on ? [1] : []', 'locals { on = false }'));
    await flags(calling('count = 0\n  tags = []'), 'value-type', '[]', /is a list/);
  });
});
