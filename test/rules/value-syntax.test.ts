import assert from 'node:assert/strict';
import { checkValues, flags, passes, unit } from '../support/values.ts';

describe('value-syntax', () => {
  it('flags a bare word in a variable file, even when a later file overrides it', async () => {
    const fixed = await flags(
      { 'terraform.tfvars': 'names = [web]\n', 'z.auto.tfvars': 'names = []\n' },
      'value-syntax',
      'web',
      /for a reference/,
    );
    assert.equal(fixed['terraform.tfvars'], 'names = ["web"]\n');
  });

  it('flags references and calls in a variable file, but not a loop', async () => {
    assert.equal(
      await flags({ 'terraform.tfvars': 'label = "${var.size}"' }, 'value-syntax', 'var', /reference/),
      undefined,
    );
    await flags({ 'terraform.tfvars': 'names = toset(["a"])' }, 'value-syntax', 'toset(["a"])', /calls a function/);
    await passes({ 'terraform.tfvars': 'names = [for n in [1] : "a${n}"]' });
  });

  it('parses a Terragrunt string again, as Terraform does', async () => {
    const fixed = await flags(unit('names = "a,b"'), 'value-syntax', '"a,b"', /commas/);
    assert.match(fixed['live/terragrunt.hcl'], /names = \["a","b"\]/);
    await flags(unit('anything = local.x', 'locals {\n  x = "word"\n}'), 'value-syntax', 'local.x', /type = any/);
    await passes(unit('names = "[\\"a\\"]"\n  tags = get_env("T")\n  ports = dependency.a.outputs.p\n  label = "a,b"'));
  });

  it('is a warning when only some ways through the script give the value', async () => {
    const { findings } = await checkValues({ 'a.sh': 'terraform plan -var "names=${N:-a,b}"' });
    assert.equal(findings[0].severity, 'warning');
  });

  it('flags a block in a variable file', async () => {
    await flags({ 'terraform.tfvars': 'tags {\n  a = 1\n}' }, 'value-syntax', 'tags', /only name = value/);
  });

  it('follows a pipeline into a makefile', async () => {
    const files = { 'a.sh': 'export TF_VAR_names=a,b\nmake plan', Makefile: 'plan:\n\tterraform plan\n' };
    await flags(files, 'value-syntax', 'TF_VAR_names=a,b', /commas/);
  });
});
