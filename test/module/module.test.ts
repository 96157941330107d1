import assert from 'node:assert/strict';
import path from 'node:path';
import { formatType } from '../../src/module/types.ts';
import { moduleOf } from '../support/modules.ts';

const names = (files: { path: string }[]) => files.map((file) => path.basename(file.path));

describe('a module', () => {
  it('lets .tofu files hide their .tf twins, and puts overrides last', () => {
    const module = moduleOf({
      'a_override.tf': '',
      'b.tf': '',
      'b.tofu': '',
      'b.tf.json': '{}',
      '.c.tf': '',
      'sub/d.tf': '',
    });
    assert.deepEqual(names(module.files), ['b.tf.json', 'b.tofu', 'a_override.tf']);
  });

  it('merges an override by argument, and remembers where each was written', () => {
    const module = moduleOf({
      'main.tf': 'variable "v" {\n type = list(object({ a = optional(string, "x") }))\n default = []\n}',
      'override.tf.json': '{"variable": {"v": {"default": [{}]}}}',
    });
    const variable = module.variables.get('v')!;
    assert.equal(formatType(variable.type), 'list(object({ a = optional(string) }))');
    assert.deepEqual(names([variable.file, module.fileOf(variable, variable.default!)]), [
      'main.tf',
      'override.tf.json',
    ]);
  });

  it('orders variable files as Terraform loads them', () => {
    const module = moduleOf({
      'b.auto.tfvars': '',
      'a.auto.tfvars.json': '{}',
      'terraform.tfvars.json': '{}',
      'terraform.tfvars': '',
      'prod.tfvars': '',
    });
    assert.deepEqual(names(module.autoVariableFiles), [
      'terraform.tfvars',
      'terraform.tfvars.json',
      'a.auto.tfvars.json',
      'b.auto.tfvars',
    ]);
  });

  it('follows only local sources', () => {
    const module = moduleOf({
      'main.tf': 'module "a" { source = "./m" }\nmodule "b" { source = "m" }',
      'm/main.tf': 'output "o" {}',
    });
    assert.deepEqual(
      [...module.calls.values()].map((call) => module.called(call)?.outputs.size),
      [1, undefined],
    );
  });
});
