import assert from 'node:assert/strict';
import { PARAMETERS } from '../../src/module/functions/parameters.ts';
import { terraformValue } from '../support/evaluate.ts';
import { casesFor, findingsIn } from '../support/rule-cases.ts';

describe('argument-type', () => {
  const { flags, passes } = casesFor('argument-type');
  const uses = (expression: string, type: string) =>
    `variable "x" { type = ${type} }\noutput "o" { value = ${expression} }`;
  const objects = 'list(object({ a = string }))';
  flags('element() of a set', uses('element(«var.x», 0)', 'set(string)'), {
    severity: 'error',
    fixed: 'tolist(var.x)',
  });
  flags('lookup() in a list', uses('lookup(«var.x», "a", "")', objects), { says: /takes a map/ });
  flags('join() of objects', uses('join(",", «var.x»)', objects));
  flags('a list for %s', uses('format("%d %s", 1, «var.x»)', 'list(string)'));
  flags('a loop over a string', uses('[for v in «var.x» : v]', 'string'), { says: /split/ });
  flags('a dynamic block over a bool', 'resource "a_b" "c" {\n dynamic "d" {\n for_each = «true»\n content {}\n}\n}');
  flags('an object as a key', uses('{ for v in var.x : «v» => v.a }', objects));
  flags('an object as an index', uses('[for v in var.x : var.x[«v»]]', objects));
  passes('a list for %v', uses('format("%v", var.x)', 'list(string)'));
  passes('spread arguments', uses('merge(var.x...)', objects));
  passes('a value of any type', uses('keys(var.x)', 'any'));
  passes('a test of the kind', uses('can(keys(var.x)) ? keys(var.x) : try(tostring(var.x), var.x)', 'list(string)'));
  passes('a list beside a set', uses('element(true ? concat(var.x, var.x) : toset(var.x), 0)', 'list(string)'));

  it('flags only calls that Terraform refuses', async () => {
    const values = [
      '"1"',
      '0',
      '["1"]',
      'tolist(["1"])',
      'toset(["1"])',
      '[["1"]]',
      '{ "1" = 1 }',
      'tomap({ "1" = 1 })',
      '[]',
      '{}',
    ];
    const calls = [...PARAMETERS.keys()].flatMap((name) =>
      values.flatMap((a) => [`${name}(${a})`, ...values.map((b) => `${name}(${a}, ${b})`), `${name}(${a}, 0, 1)`]),
    );
    const flagged = calls.filter((call) => findingsIn(`locals { a = ${call} }`).length);
    assert.deepEqual(new Set(flagged.map((call) => call.split('(')[0])), new Set(PARAMETERS.keys()));
    const works = await terraformValue({
      'main.tf': `locals { all = [${flagged.map((call) => `can(${call})`).join()}] }`,
    });
    assert.deepEqual(
      flagged.filter((_, i) => works[i]),
      [],
    );
  });
  const omitted = (loop: string) =>
    `variable "x" {\n type = map(object({ a = optional(list(string)) }))\n default = { k = {} }\n}\nlocals { all = [for v in var.x : ${loop}] }`;
  flags('a loop over an omitted attribute', omitted('[for a in «v.a» : a]'), { severity: 'warning', says: /is null/ });
  passes('a loop that allows for null', omitted('[for a in coalesce(v.a, []) : a]'));
  passes('a loop that a filter protects', omitted('[for a in v.a : a] if v.a != null'));
  flags('a set or a map', uses('«length(var.x) > 1 ? var.x : {}»', 'set(string)'), {
    says: /a set and the other an object/,
  });
  passes('a list or null', uses('length(var.x) > 1 ? var.x : null', 'list(string)'));
  passes('a number or a string', uses('var.x > 1 ? var.x : "none"', 'number'));
  const switched = (value: string, enabled: string) => ({
    'main.tofu': `variable "m" {\n type = map(string)\n default = null\n}\nresource "a_b" "c" {\n x = [for v in ${value} : v]\n lifecycle { enabled = ${enabled} }\n}\n`,
  });
  passes("a null that OpenTofu's enabled keeps away", switched('var.m', 'var.m != null'));
  flags('a null in a block that is enabled', switched('«var.m»', 'true'));
});
