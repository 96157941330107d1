import { casesFor, policy } from '../support/rule-cases.ts';

describe('invalid-index', () => {
  const { flags, passes } = casesFor('invalid-index');
  const uses = (expression: string, declared: string) =>
    `variable "x" {\n ${declared.replaceAll('; ', '\n')}\n}\noutput "o" { value = ${expression} }`;
  flags('a set', uses('«var.x[0]»', 'type = set(string)'), { severity: 'error', fixed: 'tolist(var.x)[0]' });
  flags('the result of toset()', uses('«toset(var.x)[0]»', 'type = list(string)'));
  flags('a name on a list', uses('«var.x["a"]»', 'type = list(string)'));
  flags('a string', uses('«var.x[0]»', 'type = string'));
  flags('past a tuple', uses('«var.x[2]»', 'type = tuple([string, number])'));
  flags('past a literal', uses('«split(",", "a,b")[2]»', ''));
  flags('past a default', uses('«var.x[2]»', 'type = list(string); default = ["a", "b"]'), { severity: 'warning' });
  flags('a negative index', uses('«var.x[-1]»', 'type = list(string)'));
  flags('past a count', 'resource "a_b" "c" { count = 2 }\noutput "o" { value = «a_b.c[2]».id }');
  flags(
    "a set's key as a position",
    policy('[%{ for i, x in s }1%{ if «i» < length(s) - 1 },%{ endif }%{ endfor }]', { s: 'type = set(string)' }),
    { fixed: 'in tolist(s) }' },
  );
  passes('a default that a caller must fill', uses('var.x[0]', 'type = list(string); default = []'));
  passes('a default that tfvars replaces', {
    'main.tf': uses('var.x[1]', 'default = ["a"]'),
    'a.auto.tfvars': 'x = ["a", "b"]',
  });
  passes('a test of the length', uses('length(var.x) > 1 ? var.x[1] : try(var.x[2], null)', 'default = ["a"]'));
  passes(
    'a resource that is switched off with its user',
    'locals { on = false }\nresource "a_b" "c" { count = local.on ? 1 : 0 }\nresource "a_b" "d" {\n count = local.on ? 1 : 0\n id = a_b.c[0].id\n}',
  );
  flags('element() of an empty list', uses('«element([], 0)»', ''));
  flags('slice() past a default', uses('«slice(var.x, 0, 3)»', 'default = ["a", "b"]'), { severity: 'warning' });
  passes('element() of a default that a caller must fill', uses('element(var.x, 0)', 'default = []'));
  flags(
    'a list indexed with its own elements',
    uses('[for v in var.x : «var.x[v]»]', 'type = list(string); default = ["a"]'),
  );
  passes('a set that takes the type of a list', uses('(true ? toset(var.x) : var.x)[0]', 'type = list(string)'));
  const optional = 'variable "on" { default = false }\nresource "a_b" "c" { count = var.on ? 1 : 0 }\n';
  flags('a resource that is off by default', `${optional}output "o" { value = «a_b.c[0]».id }`);
  passes('a resource that a caller may switch on', `${optional}variable "id" {}\noutput "o" { value = a_b.c[0].id }`);
  flags('a resource with no count', 'resource "a_b" "c" {}\noutput "o" { value = «a_b.c[0]».id }', {
    says: /single instance/,
  });
  flags('a last chunk that is short', uses('[for pair in chunklist(["a", "b", "c"], 2) : «pair[1]»]', ''));
  flags('one() of several', uses('«one(var.x)»', 'type = list(string); default = ["a", "b"]'), {
    says: /has 2 elements/,
  });
  passes('one() of equal elements in a set', uses('one(toset([var.x, var.x]))', 'type = string'));
});
