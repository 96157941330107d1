import { casesFor } from '../support/rule-cases.ts';

describe('for-each-type', () => {
  const { flags, passes } = casesFor('for-each-type');
  const each = (value: string, type = 'list(string)') =>
    `variable "x" { type = ${type} }\nresource "a_b" "c" {\n for_each = ${value}\n}`;
  flags('a list of strings', each('«var.x»'), { severity: 'error', fixed: 'toset(var.x)' });
  flags('a list of objects', each('«var.x»', 'list(object({ a = string }))'), { fixed: null });
  flags('a for expression', each('«[for v in var.x : v]»'));
  flags('keys()', each('«keys(var.x)»', 'map(string)'));
  flags('lists in both branches', each('«var.on ? var.x : []»'));
  flags('a set of numbers', each('«toset(var.x)»', 'list(number)'));
  flags('a set of objects', each('«var.x»', 'set(object({ a = string }))'));
  passes('a set or an empty list', each('var.on ? toset(var.x) : []'));
  passes('an empty list that takes the type of a set', each('false ? toset(var.x) : []'));
  passes('a set of numbers and strings', each('toset([1, "a"])'));
  passes('a list in a dynamic block', 'resource "a_b" "c" {\n dynamic "d" {\n for_each = [1]\n content {}\n}\n}');
  flags('a default with no type', 'variable "x" { default = ["a"] }\nresource "a_b" "c" { for_each = «var.x» }', {
    severity: 'warning',
  });
  passes('the default of lookup() in a map of sets', each('lookup(tomap({ a = toset(["x"]) }), "b", [])'));
  const nullable = (value: string, more = '') =>
    `variable "x" {\n type = map(string)\n default = null\n}\n${more}\nresource "a_b" "c" { for_each = ${value} }`;
  flags('a null default', nullable('«var.x»'), { severity: 'warning', says: /is null/ });
  flags('null beside a condition', each('«true ? null : {}»'));
  passes('a null that is tested for', nullable('var.x == null ? {} : var.x'));
  passes('a null while another variable waits for its value', nullable('var.x', 'variable "y" {}'));
  passes('a null that a variable file replaces', { 'main.tf': nullable('var.x'), 'vars/prod.tfvars': 'x = {}' });
});
