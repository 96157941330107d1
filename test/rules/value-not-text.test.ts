import { casesFor, policy } from '../support/rule-cases.ts';

describe('value-not-text', () => {
  const { flags, passes } = casesFor('value-not-text');
  const text = (expression: string, declared: string) =>
    `variable "x" {\n ${declared}\n}\noutput "o" { value = "${expression}" }`;
  flags('a list in JSON', policy('{"a": ${«xs»}}', { xs: 'type = list(string)' }), {
    severity: 'error',
    fixed: '${jsonencode(xs)}',
  });
  flags('a list in brackets and quotes', policy('{"a": ["${«xs»}"]}', { xs: 'type = list(string)' }), {
    fixed: '"a": ${jsonencode(xs)}}',
  });
  flags('a default with no type', policy('{"a": ${«m»}}', { m: 'default = { a = 1 }' }), { severity: 'warning' });
  flags('a map in a string', text('tags: ${«var.x»}', 'type = map(string)'), { fixed: null });
  flags('a default with no type, in a string', text('zones: ${«var.x»}', 'default = ["a"]'));
  flags('a splat', text('a${«var.x[*].id»}', 'type = list(object({ id = string }))'));
  flags('a null that a template gets by default', policy('{"a": "${«x»}"}', { x: 'type = string; default = null' }), {
    severity: 'warning',
  });
  passes('a list alone', text('${var.x}', 'type = list(string)'));
  passes(
    'a null behind a test',
    policy('{%{ if x != null }"a": "${x}"%{ endif }}', { x: 'type = string; default = null' }),
  );
  passes('a null that a caller must replace', text('a${var.x}', 'default = null'));
  flags(
    'a null that a heredoc gets by default',
    'variable "x" { default = null }\noutput "o" {\n value = <<E\na ${«var.x»}\nE\n}',
  );
  flags('each.value', 'resource "a_b" "c" {\n for_each = { a = ["x"] }\n name = "a-${«each.value»}"\n}');
  const nullable = policy('{"a": "${x}"}', { x: 'type = string; default = null' });
  passes('a null that an environment replaces', { ...nullable, 'env/prod/terraform.tfvars': 'x = "a"' });
  passes('a null that every caller replaces', {
    ...nullable,
    '../main.tf': 'module "m" {\n source = "./project"\n x = "a"\n}',
  });
  flags('a null that no environment replaces', {
    ...policy('{"a": "${«x»}"}', { x: 'type = string; default = null' }),
    'env/prod/terraform.tfvars': 'y = "a"',
  });
});
