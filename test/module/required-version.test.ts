import assert from 'node:assert/strict';
import { requiresBefore } from '../../src/module/required-version.ts';
import { moduleOf } from '../support/modules.ts';
import { checkValues, module } from '../support/values.ts';

const requiring = (constraint) => `terraform { required_version = "${constraint}" }\n`;

describe('required_version', () => {
  it('tells whether only older releases are allowed', () => {
    const older = ['0.13.7', '= 1.11.4', '~> 0.13', '~> 1.11.0', '>= 1.0, < 1.12', '<1.12.0', '<= 1.11'];
    const others = ['', '>= 0.13', '~> 1.5', '~> 1.12.0', '< 1.12.1', '<= 1.12', '!= 1.0.0', '< 2'];
    assert.deepEqual(
      [...older, ...others].filter((constraint) => requiresBefore(moduleOf(requiring(constraint)), 1, 12)),
      older,
    );
  });

  it('decides whether init reads a value that is overridden later', async () => {
    const script = `export TF_VAR_names=none\nterraform init\nterraform plan -var 'names=[]'\n`;
    const count = async (constraint) =>
      (await checkValues({ 'a.sh': script, 'main.tf': module + requiring(constraint) })).findings.length;
    assert.deepEqual([await count('>= 1.3'), await count('~> 1.5.0')], [1, 0]);
  });

  it('decides whether optional() is advised', async () => {
    const advice = async (constraint) => {
      const declared = 'variable "a" { type = object({ b = string }) }\n';
      return (await checkValues({ 'terraform.tfvars': 'a = {}\n', 'main.tf': declared + requiring(constraint) }))
        .findings[0].message;
    };
    assert.match(await advice('>= 0.13'), /optional\(\)/);
    assert.doesNotMatch(await advice('~> 0.13.0'), /optional\(\)/);
  });
});
