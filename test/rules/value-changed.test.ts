import assert from 'node:assert/strict';
import { calling, flags, passes, unit } from '../support/values.ts';

describe('value-changed', () => {
  it('flags a number that loses digits as a string, and quotes it', async () => {
    const fixed = await flags(
      { 'terraform.tfvars': 'label = 1.30' },
      'value-changed',
      '1.30',
      /becomes the string "1\.3"/,
    );
    assert.equal(fixed['terraform.tfvars'], 'label = "1.30"');
    await flags(calling('tags = { account = 012345678901 }'), 'value-changed', '012345678901', /"12345678901"/);
    await flags(unit('label = 5.0'), 'value-changed', '5.0', /"5"/);
    await flags({ 'terraform.tfvars.json': '{"names": [1e3]}' }, 'value-changed', '1e3', /"1000"/);
  });

  it('flags a date that is taken for a subtraction', async () => {
    await flags({ 'terraform.tfvars': 'label = 2024-01-15' }, 'value-changed', '2024-01-15', /"2008"/);
  });

  it('knows that a string makes strings of the numbers beside it in a list(any)', async () => {
    const main = (items) => ({ 'main.tf': `variable "a" {\n  type = list(any)\n  default = [${items}]\n}` });
    await flags(main('"a", 1.10'), 'value-changed', '1.10', /"1\.1"/);
    await passes(main('2, 1.10'));
  });

  it('leaves alone what keeps its meaning', async () => {
    await passes({ 'terraform.tfvars': 'size = 1.50\nlabel = 60 * 60\nnames = [1.29, -1, true]\nanything = 1.30' });
    await passes({ 'a.sh': 'terraform plan -var label=1.30' });
  });
});
