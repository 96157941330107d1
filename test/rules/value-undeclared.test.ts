import assert from 'node:assert/strict';
import { calling, checkValues, flags, module, passes, unit } from '../support/values.ts';

describe('value-undeclared', () => {
  it('flags any undeclared -var or module argument', async () => {
    await flags(
      { 'a.sh': 'terraform plan -var region=x' },
      'value-undeclared',
      'region',
      /refuses this -var.*Declare it/,
    );
    const fixed = await flags(calling('enabeld = true'), 'value-undeclared', 'enabeld', /Did you mean enabled\?/);
    assert.match(fixed['main.tf'], /enabled = true/);
  });

  it('flags only a misspelling where Terraform ignores the name', async () => {
    await flags({ 'terraform.tfvars': 'lable = "x"' }, 'value-undeclared', 'lable', /Did you mean label\?/);
    await flags(unit('lable = "x"'), 'value-undeclared', 'lable', /silently ignores this input/);
    await passes({ ...unit('region = "x"'), 'm/.envrc': 'export TF_VAR_region=x TF_VAR_name=a TF_VAR_names=[]' });
    const { findings } = await checkValues({ 'terraform.tfvars': 'region = "x"' }, ['info']);
    assert.equal(findings[0].marked, 'region');
  });

  it('allows a name that is there for another module', async () => {
    const modules = { 'a/main.tf': module, 'b/main.tf': 'variable "name" {}' };
    await passes({ 'a.sh': 'export TF_VAR_name=x; terraform -chdir=a plan', ...modules });
    await passes({
      'a.sh': 'case $1 in a) D=a;; b) D=b; A="-var name=x";; esac; terraform -chdir=$D plan $A',
      ...modules,
    });
  });

  it('does not trust a module that it cannot see whole, or has only guessed', async () => {
    await passes({ 'a.sh': 'terraform plan -var region=x', 'main.tf': 'variable "a" {' });
    await passes({ 'a.sh': 'cp ../shared/*.tf .; terraform plan -var region=x' });
    await passes({ 'bin/any-stack.sh': 'terraform plan -var region=x' });
  });
});
