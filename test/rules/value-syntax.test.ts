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
    await flags({ 'terraform.tfvars': 'tags {\n  a = 1\n}' }, 'value-syntax', 'tags', /as name = value/);
  });

  it('flags an overridden TF_VAR_ that `init` gets, as Terraform 1.15 parses it there', async () => {
    const script = `export TF_VAR_names=a,b\nterraform init\nterraform plan -var 'names=[]'`;
    await flags({ 'a.sh': script }, 'value-syntax', 'TF_VAR_names=a,b', /commas/);
  });

  it('flags a variable file that does not parse, unless it is a template or encrypted', async () => {
    await flags({ 'terraform.tfvars': "size = 1\r\nnames = ['a']\r\n" }, 'value-syntax', "names = ['a']", /quotes/);
    await flags({ 'terraform.tfvars': 'size = 1\nsize = 2\n' }, 'value-syntax', 'size = 2', /once/);
    await flags({ 'a.auto.tfvars.json': '{\n"size": 1,}' }, 'value-syntax', '"size": 1,}', /trailing comma/);
    for (const text of [
      'names = __NAMES__',
      'size = "#{SIZE}#"',
      'names = #{NAMES}#',
      'size = ${SIZE}',
      'size = {{ size }}',
      '$ANSIBLE_VAULT;1.1;AES256\n6162',
    ])
      await passes({ 'terraform.tfvars': text });
  });

  it('hides the broken line of a variable file that holds a secret', async () => {
    const files = { 'main.tf': 'variable "pins" { sensitive = true }', 'terraform.tfvars': "pins = [\n'hunter2']" };
    const [finding] = (await checkValues(files)).findings;
    assert.ok(finding.sensitive);
    assert.doesNotMatch(finding.message, /hunter2/);
  });

  it('follows a pipeline into a makefile', async () => {
    const files = { 'a.sh': 'export TF_VAR_names=a,b\nmake plan', Makefile: 'plan:\n\tterraform plan\n' };
    await flags(files, 'value-syntax', 'TF_VAR_names=a,b', /commas/);
  });
});
