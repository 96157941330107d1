import { casesFor, policy } from '../support/rule-cases.ts';

describe('parallel-lists', () => {
  const { flags, passes } = casesFor('parallel-lists');
  const lists = 'variable "a" { default = ["x", "y", "z"] }\nvariable "b" { default = [1, 2] }\n';
  const counted = (value: string) => `resource "a_b" "c" {\n count = length(var.a)\n value = ${value}\n}`;
  const typed = 'variable "a" { type = list(string) }\nvariable "b" { type = list(string) }\n';
  flags('count.index with defaults', lists + counted('«var.b[count.index]»'), {
    severity: 'warning',
    says: /reaches 2.*2 elements/,
  });
  flags('a for expression', lists + 'locals { m = { for i, name in var.a : name => «var.b[i]» } }');
  flags(
    'index()',
    lists + 'resource "a_b" "c" {\n for_each = toset(var.a)\n value = «var.b[index(var.a, each.key)]»\n}',
  );
  flags('the next element', lists + counted('«var.a[count.index + 1]»'));
  flags(
    'a dynamic block',
    lists + 'resource "a_b" "c" {\n dynamic "d" {\n for_each = var.a\n content { v = «var.b[d.key]» }\n}\n}',
  );
  flags('fewer resources', lists + 'resource "a_b" "d" { count = 2 }\n' + counted('«a_b.d[count.index]».id'));
  flags(
    'a template',
    policy('[%{ for i, x in a }${«b[i]»},%{ endfor }0]', { a: 'default = [1, 2]', b: 'default = [1]' }),
  );
  flags('zipmap()', lists + 'locals { m = «zipmap(var.a, var.b)» }');
  flags(
    "one environment's tfvars",
    {
      'main.tf': typed + counted('«var.b[count.index]»'),
      'dev.tfvars': 'a = ["x"]\nb = ["y"]',
      'prod.tfvars': 'a = ["x", "y"]\nb = ["y"]',
    },
    { says: /prod.tfvars/ },
  );
  flags("a local module's arguments", {
    'main.tf': 'module "m" {\n source = "./m"\n a = ["x", "y"]\n b = ["z"]\n}',
    'm/main.tf': typed + counted('«var.b[count.index]»'),
  });
  passes('a list that is longer', lists + 'locals { m = [for i, n in var.b : var.a[i]] }');
  passes('lists that tfvars makes equal', {
    'main.tf': lists + counted('var.b[count.index]'),
    'terraform.tfvars': 'b = [1, 2, 3]',
  });
  passes(
    'guards',
    lists +
      counted(
        '[count.index < length(var.b) ? var.b[count.index] : 0, var.b[min(count.index, 1)], element(var.b, count.index)]',
      ),
  );
  passes('lists with no values', typed + counted('var.b[count.index]'));
  flags("a caller's list that is indexed through a local value", {
    'main.tf': 'module "m" {\n source = "./m"\n sizes = [1]\n}',
    'm/main.tf':
      'variable "sizes" { type = list(number) }\nlocals { s = var.sizes }\nresource "a_b" "c" {\n count = 2\n size = «local.s[count.index]»\n}',
  });
  flags(
    'more instances than cidrsubnets() gives',
    'resource "a_b" "c" {\n count = 3\n cidr = «cidrsubnets(var.x, 8, 8)[count.index]»\n}',
  );
});
