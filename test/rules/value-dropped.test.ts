import assert from 'node:assert/strict';
import { calling, flags, module, passes, unit } from '../support/values.ts';

describe('value-dropped', () => {
  it('shows what is left, and mends a misspelling', async () => {
    const files = { 'terraform.tfvars': 'server = { host = "h", timeOut = 5 }' };
    const fixed = await flags(
      files,
      'value-dropped',
      'timeOut',
      /Did you mean timeout\?[^]*\{ host = "h", timeout = 30 \}/,
    );
    assert.equal(fixed['terraform.tfvars'], 'server = { host = "h", timeout = 5 }');
  });

  it('looks into JSON, Terragrunt inputs, defaults, loops and conditions', async () => {
    await flags(
      { 'terraform.tfvars.json': '{"server": {"host": "h", "port": 1}}' },
      'value-dropped',
      '"port"',
      /drops port/,
    );
    await flags(unit('server = { host = "h", port = 1 }'), 'value-dropped', 'port', /drops port/);
    await flags(calling('server = var.x ? { host = "h", port = 1 } : null'), 'value-dropped', 'port', /drops port/);
    await flags(calling('server = merge(var.x, { timeot = 1 })'), 'value-dropped', 'timeot', /Did you mean/);
    const main =
      'variable "a" {\n  type = list(object({ b = optional(bool) }))\n  default = [for x in [1] : { c = x }]\n}';
    await flags({ 'main.tf': main }, 'value-dropped', 'c', /drops c/);
  });

  it('lets a shared value be wider than the type, short of a misspelling', async () => {
    await passes(calling('server = local.s', 'locals {\n  s = { host = "h", port = 1 }\n}'));
    await flags(
      calling('server = local.s', 'locals {\n  s = { host = "h", timeot = 1 }\n}'),
      'value-dropped',
      'timeot',
      /Did you mean/,
    );
  });

  it('reports only a misspelling in a file above the module, which others may share', async () => {
    const files = (extra) => ({
      'a.sh': 'cd a && terraform plan -var-file=../all.tfvars\n',
      'all.tfvars': `server = { host = "h", ${extra} = 1 }\n`,
      'a/main.tf': module,
    });
    await passes(files('region'));
    await flags(files('timeuot'), 'value-dropped', 'timeuot', /Did you mean timeout/);
  });
});
