import assert from 'node:assert/strict';
import { execa } from 'execa';
import { parseCommand, settle, variableSources } from '../../src/invocations/terraform/arguments.ts';
import { scratch } from '../support/scratch.ts';
import { module, plannedValues } from '../support/values.ts';

describe("Terraform's arguments", () => {
  it('settle each variable on the source that real Terraform uses', async () => {
    const layers = [
      { env: { TF_VAR_label: 'environment' } },
      { file: 'terraform.tfvars' },
      { file: 'terraform.tfvars.json' },
      { file: 'a.auto.tfvars.json' },
      { file: 'b.auto.tfvars' },
      { env: { TF_CLI_ARGS_plan: `-var 'label=for "plan"'` } },
      { env: { TF_CLI_ARGS: '-var="label=for"\\ all' } },
      { args: ['--var', 'label=flag=1'] },
      { file: 'x.tfvars', args: ['-var-file', 'x.tfvars'] },
    ];
    for (let count = 1; count <= layers.length; count++) {
      const used = layers.slice(0, count);
      const env = Object.assign({}, ...used.map((layer) => layer.env));
      const argv = ['plan', ...used.flatMap((layer) => layer.args ?? [])];
      const names = used.flatMap((layer) => layer.file ?? []);
      const files = names.map((name) => [name, name.endsWith('json') ? `{"label": "${name}"}` : `label = "${name}"`]);
      const { stdout } = await execa('terraform', argv, {
        cwd: scratch({ 'main.tf': module, ...Object.fromEntries(files) }),
        env,
      });

      const winner = settle(variableSources(parseCommand(argv, env).flags, env, names.toReversed()), () => [
        'label',
      ]).get('label');
      assert.equal(winner.kind === 'file' ? winner.path : winner.value.text, plannedValues(stdout).label);
    }
  });

  it('give the folder, and tell a saved plan from an option value', () => {
    assert.equal(parseCommand(['-chdir=infra', 'apply'], {}).folder, 'infra');
    assert.equal(parseCommand(['apply', '-auto-approve', 'saved'], {}).usesSavedPlan, true);
    assert.equal(parseCommand(['apply', '-target', 'a.b'], {}).usesSavedPlan, false);
    assert.deepEqual(parseCommand(['import', '-var', 'a=1', 'a.b', 'id'], {}).flags[0].strays, []);
    assert.equal(parseCommand(['output', '-var', 'a=1'], {}), undefined);
  });
});
