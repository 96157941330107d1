import { flags, module, passes } from '../support/values.ts';

const live = (terraform, rest = '', others = {}) => ({
  'live/app/terragrunt.hcl': `terraform {\n  source = "../../m"\n${terraform}\n}\n${rest}\n`,
  'm/main.tf': module,
  ...others,
});
const extra = (setting, commands = 'get_terraform_commands_that_need_vars()') =>
  `extra_arguments "x" {\n  commands = ${commands}\n  ${setting}\n}`;

describe('Terragrunt units', () => {
  it('judges the options, variables and files of extra_arguments', async () => {
    await flags(live(extra('arguments = ["-var", "names=a,b"]')), 'value-syntax', '"names=a,b"', /commas/);
    await flags(
      live(extra('env_vars = { TF_VAR_size = "1GB" }', '["apply"]')),
      'value-type',
      'TF_VAR_size = "1GB"',
      /number/,
    );
    const common = { 'live/common.tfvars': 'names = "a"\nother = 1\n' };
    const files = live(extra('required_var_files = ["${get_terragrunt_dir()}/../common.tfvars"]'), '', common);
    await flags(files, 'value-type', '"a"', /list/);
  });

  it('lets extra_arguments override an input, for the commands that they name', async () => {
    await passes(live(extra('arguments = ["-var", "names=${get_env("N")}"]'), 'inputs = { names = 1 }'));
    await passes(live(extra('arguments = ["-var", "names=a,b"]', '["output"]')));
  });

  it('follows read_terragrunt_config', async () => {
    const shared = { 'live/env.hcl': 'locals {\n  names = "a,b"\n}\ninputs = { size = "1GB", other = 1 }\n' };
    const read = 'locals {\n  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\n';
    const unit = (inputs) => live('', `${read}inputs = ${inputs}`, shared);
    await flags(unit('{ names = local.env.locals.names }'), 'value-syntax', 'local.env.locals.names', /commas/);
    await flags(unit('merge(local.env.inputs, {})'), 'value-type', '"1GB"', /number/);
    await passes(unit('merge(local.env.inputs, { size = 1 })'));
  });

  it('ends on locals that refer to each other', async () => {
    await passes(live('', 'locals {\n  a = merge(local.b)\n  b = local.a\n}\ninputs = local.a'));
  });
});
