import { casesFor } from '../support/rule-cases.ts';

describe('defaults that no run takes', () => {
  const { flags, passes } = casesFor('parallel-lists');
  const lists = 'variable "a" { default = [1, 2] }\nvariable "b" { default = [1] }\nvariable "c" { default = 1 }\n';
  const code = (read: string) => `${lists}resource "a_b" "c" {\n count = length(var.a)\n x = ${read}\n}\n`;
  const [clean, marked] = [code('var.b[count.index]'), code('«var.b[count.index]»')];
  const call = (args: string) => `module "m" {\n source = "../.."\n ${args}\n}\n`;

  flags('with nothing around', marked);
  passes('callers that each replace one', {
    'main.tf': clean,
    'live/one/main.tf': call('a = [1]'),
    'live/two/main.tf': call('b = [1, 2]'),
  });
  flags('a caller that replaces none', {
    'main.tf': marked,
    'live/one/main.tf': call('a = [1]'),
    'live/two/main.tf': call('c = 2'),
  });
  passes('a file that is given on top of another', {
    'main.tf': clean,
    'common.tfvars': 'c = 2\n',
    'prod.tfvars': 'b = [1, 2]\n',
  });
  flags("another environment's file", {
    'main.tf': marked,
    'dev.tfvars': 'c = 2\n',
    'prod.tfvars': 'c = 3\nb = [1, 2]\n',
  });
  passes('a pipeline that sets one', { 'main.tf': clean, '.github/workflows/a.yml': "env: { TF_VAR_a: '[1]' }\n" });
  flags('a script that sets another', { 'main.tf': marked, 'run.sh': 'terraform plan -var c=2\n' });
  passes('an empty map that waits for a caller', {
    'main.tf': `variable "name" {}\nvariable "more" { default = {} }\noutput "o" { value = merge({ a = 1 }, var.more)["b"] }\n`,
  });
  passes('a Terragrunt input', {
    'main.tf': clean,
    'live/terragrunt.hcl': 'terraform { source = "../" }\ninputs = { b = [1, 2] }\n',
  });
  passes('an empty map that is handed on while other values are awaited', {
    'main.tf': 'variable "name" {}\nvariable "c" { default = {} }\nmodule "m" {\n source = "./m"\n c = var.c\n}\n',
    'm/main.tf':
      'variable "c" { type = object({ all = optional(map(string)) }) }\nresource "a_b" "c" { for_each = { for v in var.c.all : "k${v}" => v } }\n',
  });
});
