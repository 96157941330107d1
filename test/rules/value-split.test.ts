import assert from 'node:assert/strict';
import { flags, module, passes } from '../support/values.ts';

describe('value-split', () => {
  it('shows each argument, and quotes the expansion', async () => {
    const fixed = await flags(
      { 'a.sh': 'L="a b"; terraform apply -var label=$L' },
      'value-split',
      'label=$L',
      /receives: ‹a› ‹b›/,
    );
    assert.equal(fixed['a.sh'], 'L="a b"; terraform apply -var "label=$L"');
  });

  it('tells a last word from a saved plan', async () => {
    await flags({ 'a.sh': 'terraform apply -var label=a b' }, 'value-split', 'label=a b', /split/);
  });

  it("flags jq's indented output outside quotes", async () => {
    await flags({ 'a.sh': 'N=$(jq .a f); terraform plan -var names=$N' }, 'value-split', 'names=$N', /jq prints/);
    await passes({ 'a.sh': 'terraform plan -var names=$(jq -c .a f) -var size=$(jq .b f) -var "tags=$(jq .c f)"' });
  });

  it('needs no module', async () => {
    await flags({ 'a.sh': 'cd "$1"; terraform plan -var x=[1, 2]' }, 'value-split', 'x=[1, 2]', /split into several/);
  });

  it('allows the operands that a command takes, and unknown words', async () => {
    for (const command of [
      'terraform import -var label=x a.b id',
      'terraform apply -var label=x saved.out',
      'terraform plan -out=release; terraform apply -var label=x release',
      'terraform plan -var label=x $EXTRA "$@"',
      'terraform plan -var label=x -target a.b --out saved',
      'terraform plan -var label=x old',
      'A="-var label=x $MORE"; terraform plan $A',
      'terragrunt plan -var label=x --target a.b --terragrunt-log-level debug',
    ]) {
      await passes({ 'a.sh': command, 'main.tf': module, 'old/main.tf': module });
    }
  });
});
