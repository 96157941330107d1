import { casesFor } from '../support/rule-cases.ts';

describe('template-missing-variable', () => {
  const { flags, passes } = casesFor('template-missing-variable');
  const renders = (template: string, variables: string, more = '') => ({
    'main.tf': `${more}\noutput "o" {\n value = templatefile("t.tftpl", ${variables})\n}`,
    't.tftpl': template,
  });
  flags('a misspelt name', renders('${«bucket_nam»}', '{ bucket_name = 1 }'), {
    severity: 'error',
    fixed: '${bucket_name}',
  });
  flags('a name in a dead branch', renders('%{ if false }${«a»}%{ endif }', '{}'));
  flags('a loop variable after its loop', renders('%{ for a in [] }%{ endfor }${«a»}', '{}'));
  flags('a variable that only needs passing', renders('${«region»}', '{ a = 1 }', 'variable "region" {}'), {
    fixed: '{ region = var.region, a = 1 }',
  });
  flags('var.*, passed under another name', renders('${«var».id}', '{ account = var.id }'), { fixed: '${account}' });
  flags('local.*, not passed', renders('${«local».id}', '{}'), { fixed: '{ id = local.id }' });
  flags('names from a merge', renders('${a}${b}${«c»}', 'merge(local.a, { b = 1 })', 'locals { a = { a = 1 } }'));
  flags('names from an object type', renders('${a}${«c»}', 'var.o', 'variable "o" { type = object({ a = string }) }'));
  flags('templatestring()', 'locals {\n t = "x $${«a»}"\n r = templatestring(local.t, {})\n}');
  passes('names from a map', renders('${a}', 'merge(var.m, { b = 1 })', 'variable "m" { type = map(string) }'));
  passes('var passed as a name', renders('${var.a}', '{ var = { a = 1 } }'));
  passes(
    'functions and loop variables',
    renders('%{ for k, v in m }${upper(k)}${jsonencode([for x in v : x])}%{ endfor }', '{ m = {} }'),
  );
  flags('a name that the module lacks too', renders('${«region»}', '{ a = 1 }'), {
    fixed: '{ region = var.region, a = 1 })\n}\n\nvariable "region" {}\n',
  });
});
