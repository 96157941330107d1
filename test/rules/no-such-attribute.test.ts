import { casesFor, policy } from '../support/rule-cases.ts';

describe('no-such-attribute', () => {
  const { flags, passes } = casesFor('no-such-attribute');
  const uses = (expression: string, type = 'object({ name = string, size = optional(number) })', more = '') =>
    `variable "x" { type = ${type} }\n${more}\noutput "o" { value = ${expression} }`;
  const list = 'list(object({ name = string }))';
  const map = 'map(object({ name = string }))';
  const child = 'variable "n" { default = 1 }\noutput "db" { value = { host = "h${var.n}" } }';
  flags('a misspelt attribute', uses('var.x.«nmae»'), { severity: 'error', fixed: 'var.x.name' });
  flags('a key in brackets', uses('var.x[«"sise"»]'), { fixed: '["size"]' });
  flags('in a for expression', uses('[for v in var.x : v.«id»]', list));
  flags('in a splat', uses('var.x[*].«id»', list));
  flags('after values() and element()', uses('element(values(var.x), 0).«id»', map));
  flags('after lookup()', uses('lookup(var.x, "a").«id»', map));
  flags('after merge()', uses('merge(var.x, { a = 1 }).«id»'));
  flags('after a conditional', uses('(var.on ? var.x : null).«id»'));
  flags('after one()', uses('one(var.x).«id»', list));
  flags('after concat()', uses('concat(var.x, var.x)[0].«id»', list));
  flags('in a branch', uses('var.on ? var.x.«id» : 1'), { severity: 'warning' });
  flags('on a list', uses('var.x.«name»', list), { says: /\[\*\].name/ });
  flags('on a string', uses('var.x.name.«first»'));
  flags('on each.value of a set', 'resource "a_b" "c" {\n for_each = toset(["a"])\n x = each.value.«name»\n}');
  flags('on a map under a splat', uses('var.x[*].«name»', map), { says: /values\(\)/ });
  flags(
    'on resources with for_each under a splat',
    uses('a_b.c[*].«id»', map, 'resource "a_b" "c" { for_each = var.x }'),
  );
  flags('on resources with count', uses('a_b.c.«id»', map, 'resource "a_b" "c" { count = 2 }'));
  flags(
    'on an iterator without value',
    'resource "a_b" "c" {\n dynamic "rule" {\n for_each = var.r\n iterator = r\n content { port = r.«port» }\n}\n}',
  );
  flags('on one element of a literal', 'locals { a = [for v in [{ id = 1 }, {}] : v.«id»] }');
  flags("a local module's missing output", {
    'main.tf': uses('module.m.«dbs»', 'any', 'module "m" { source = "./m" }'),
    'm/main.tf': child,
  });
  flags("inside a local module's output", {
    'main.tf': uses('module.m.db.«port»', 'any', 'module "m" { source = "./m" }'),
    'm/main.tf': child,
  });
  flags('in a template', policy('{"a": "${o.«id»}"}', { o: 'type = object({ name = string })' }));
  flags(
    'a key that the default map lacks',
    'variable "e" { default = "qa" }\nlocals {\n sizes = { dev = 1 }\n size = local.sizes[«var.e»]\n}',
    { severity: 'warning' },
  );
  flags('a key that tfvars leaves out', {
    'main.tf': uses('var.x.«b»', 'map(string)'),
    'terraform.tfvars': 'x = { a = "1" }',
  });
  flags('an optional object that tfvars leaves out', {
    'main.tf': uses('«var.x.tls.port»', 'object({ tls = optional(object({ port = number })) })'),
    'terraform.tfvars': 'x = {}',
  });
  passes(
    'try(), can() and lookup()',
    uses('[try(var.x.id, 1), can(var.x.id) ? var.x.id : 1, lookup(var.x, "id", 1), try(var.y, var.x.id)]'),
  );
  passes('a test of the keys', uses('contains(keys(var.x), "id") ? var.x.id : 1'));
  passes('an optional attribute', uses('var.x.size'));
  passes('any', uses('var.x.a.b[0].c', 'object({ a = any })'));
  passes('a key of a map', uses('var.x.a.name', map));
  passes(
    'a condition that picks the elements',
    'locals { a = [for v in [{ t = "a", id = 1 }, { t = "b" }] : v.id if v.t == var.t] }',
  );
  passes('branches of different shapes', uses('(var.on ? { a = 1 } : { b = 2 }).b'));
  passes('a merge with a map', uses('merge(var.x, { a = 1 }).b', 'map(string)'));
  passes(
    'a bool compared with true',
    'resource "a_b" "c" { count = startswith(var.s, "a") == true ? 1 : 0 }\noutput "o" { value = a_b.c[0].endpoint[0].address }',
  );
  passes('a module that does not parse', {
    'main.tf': uses('module.m.later', 'any', 'module "m" { source = "./m" }'),
    'm/main.tf': 'output "a" {',
  });
  flags(
    'on modules with unknown keys',
    {
      'main.tf': uses('module.m.«db»', 'set(string)', 'module "m" {\n source = "./m"\n for_each = var.x\n}'),
      'm/main.tf': child,
    },
    { says: /by its key/ },
  );
  flags(
    'an instance that the default lacks',
    'variable "x" { default = { a = 1 } }\nresource "a_b" "c" { for_each = var.x }\noutput "o" { value = a_b.c[«"b"»].id }',
  );
  flags(
    'a position in a map',
    'variable "x" {\n type = map(string)\n default = { a = "1" }\n}\noutput "o" { value = var.x[«0»] }',
  );
  flags(
    'a key after a dot that the default lacks',
    'variable "x" {\n type = map(string)\n default = { a = "1" }\n}\noutput "o" { value = var.x.«b» }',
  );
  flags('after setproduct()', uses('[for pair in setproduct(var.x, ["a"]) : pair[0].«id»]', list));
  flags('on a group', uses('[for k, g in { for v in var.x : v.name => v... } : g.«name»]', list));
  passes('a default of type any, in a module inside another', {
    '../main.tf': '',
    'main.tf': 'variable "x" { default = { a = 1 } }\noutput "o" { value = var.x.b }',
  });
  passes('an object that try() may replace', uses('try([var.x][var.i], { id = 1 }).id'));
  passes(
    'an iterator that hides a resource type',
    'resource "a_b" "value" { count = 2 }\noutput "o" { value = [for a_b in var.x : a_b.value.id] }',
  );
  const reads = (expression: string, declared: string) =>
    `variable "x" {\n${declared}\n}\noutput "o" { value = ${expression} }`;
  flags('lookup() with no default', reads('lookup(var.x, «"b"»)', 'type = object({ a = string })'));
  flags('a misspelt attribute of a default with no type', reads('var.x.db.«prot»', 'default = { db = { port = 1 } }'));
  passes(
    'an attribute that a caller may add to a default',
    `variable "id" {}\n${reads('var.x.size', 'default = { name = "a" }')}`,
  );
  flags(
    'an optional object that the default omits',
    reads(
      '«var.x.log.days»',
      'type = object({ n = string, log = optional(object({ days = number })) })\ndefault = { n = "a" }',
    ),
  );
  flags('an attribute that a caller does not pass', {
    'main.tf': 'module "m" {\n source = "./m"\n x = { name = "a" }\n}',
    'm/main.tf': reads('var.x.«size»', 'type = any'),
  });
  passes('a branch that the type rules out', reads('try(var.x, false) == true ? var.x.value : 0', 'type = number'));
  flags(
    'an attribute that the default environment lacks',
    `locals {\n all = { dev = { n = 1 }, prod = { ha = true } }\n own = local.all[var.x]\n}\n${reads('local.own.«ha»', 'default = "dev"')}`,
  );
  const chooses = (check: string, key: string) =>
    `variable "kind" { default = "none" }\nlocals { sizes = { a = 1 } }\noutput "o" {\n value = local.sizes[${key}]\n ${check}\n}`;
  const precondition = (condition: string) => `precondition {\n condition = ${condition}\n error_message = "No."\n}`;
  passes('defaults that a precondition rejects', chooses(precondition('var.kind != "none"'), 'var.kind'));
  flags('defaults that a precondition allows', chooses(precondition('var.kind != ""'), '«var.kind»'));
  passes("a module's output in a block with no instances", {
    'main.tf':
      'module "m" { source = "./m" }\nresource "a_b" "c" {\n count = module.m.on ? 1 : 0\n a = module.m.o.name\n}\n',
    'm/main.tf': 'output "on" { value = false }\noutput "o" { value = {} }\n',
  });
});
