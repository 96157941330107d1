import { casesFor, heredoc, policy } from '../support/rule-cases.ts';

describe('json-unquoted-value', () => {
  const { flags, passes } = casesFor('json-unquoted-value');
  const role = (text: string, before = '') =>
    heredoc('aws_iam_role.policy', text, `${before}\nresource "aws_sqs_queue" "q" {}`);
  flags('a default that is plain text', policy('{"a": «${x}»}', { x: 'default = "web"' }), {
    severity: 'warning',
    fixed: '${jsonencode(x)}',
  });
  flags("a resource's arn", role('{"a": [«${aws_sqs_queue.q.arn}»]}'), { severity: 'error' });
  flags('an arn with a suffix', role('{"a": «${aws_sqs_queue.q.arn}»:*, "b": 1}'), { fixed: null });
  flags('a local that is built from text', role('{"a": «${local.a}»}', 'locals { a = "arn:aws:s3:::${var.b}/*" }'));
  flags('an address', policy('{"a": «${x}»}', { x: 'default = "10.0.0.0/16"' }));
  flags('a colour', policy('{"a": «${x}»}', { x: 'default = "#ff0000"' }));
  flags('text that starts with a number', policy('{"a": «${x}»}', { x: 'default = "3 days"' }));
  flags('a time of day', policy('{"a": «${x}»}', { x: 'default = "12:30"' }));
  flags('a wildcard path', policy('{"a": «${x}»}', { x: 'default = "/api/*"' }));
  flags('digits with a leading zero', policy('{"a": «${x}»}', { x: 'default = "012345678901"' }));
  flags('a variable named as plain text', policy('{"a": «${role_arn}»}', { role_arn: 'type = string' }), {
    severity: 'warning',
  });
  flags('a branch', policy('{"a": «${on ? "Allow" : "Deny"}»}', { on: 'type = bool' }));
  flags(
    'the elements of a list',
    policy('[%{ for x in xs }«${x}»,%{ endfor }1]', { xs: 'type = list(string); default = ["a"]' }),
  );
  flags('the keys of a map', policy('{%{ for k, v in m }«${k}»: 1,%{ endfor }"z": 1}', { m: 'type = map(string)' }));
  flags('a join', policy('{"a": [«${join(", ", xs)}»]}', { xs: 'default = ["a", "b"]' }), {
    fixed: '"a": ${jsonencode(xs)}}',
  });
  flags(
    'an attribute of an object',
    policy('{"a": «${o.tier}»}', { o: 'type = object({ tier = optional(string, "gold") })' }),
  );
  flags(
    'each.key',
    'resource "aws_iam_policy" "p" {\n for_each = toset(["a"])\n policy = "{\\"a\\": «${each.key}»}"\n}',
  );
  flags('a value from tfvars', {
    ...policy('{"a": «${x}»}', { x: 'default = "1"' }),
    'terraform.tfvars': 'x = "large"',
  });
  flags(
    'an argument of a local module',
    {
      'main.tf': 'module "m" {\n source = "./m"\n x = "web"\n}',
      'm/main.tf': 'variable "x" { type = string }\nresource "aws_iam_policy" "p" { policy = "{\\"a\\": «${var.x}»}" }',
    },
    { says: /module.m/ },
  );
  passes('a string that holds JSON', policy('{"a": ${x}}', { x: 'default = "[\\"a\\"]"' }));
  passes('a string that holds a number', policy('{"a": ${x}, "b": ${x}000}', { x: 'type = string; default = "256"' }));
  passes(
    'a string of which nothing is known',
    policy('{"a": ${x}, "b": ${secret_arns}}', { x: 'type = string', secret_arns: 'type = string' }),
  );
  passes(
    "a resource's other attributes",
    role('{"a": ${aws_sqs_queue.q.policy}, "b": ${aws_sqs_queue.q.delay_seconds}}'),
  );
  passes('an id that may be a number', role('{"a": ${grafana_folder.f.id}}', 'resource "grafana_folder" "f" {}'));
  passes(
    'a value that quotes itself',
    policy('{"a": ${x == null ? "null" : "\\"${x}\\""}, "b": ${format("%q", x)}}', { x: 'type = string' }),
  );
  passes('a join of numbers', policy('{"a": [${join(",", xs)}]}', { xs: 'type = list(number)' }));
  passes(
    'a default that the branch rules out',
    policy('{"a": 1%{ if x != "none" }, "b": ${x}%{ endif }}', { x: 'default = "none"' }),
  );
  flags(
    'a verb of format()',
    'resource "aws_iam_policy" "p" { policy = format("{\\"a\\": «%s», \\"b\\": %d}", "web", 1) }',
    { fixed: null },
  );
  flags('two names joined by a dash', role('{"a": «${local.a}»}', 'locals { a = "${var.b}-${var.c}" }'));
  passes(
    'a loop over numbers held as strings',
    policy('[%{ for x in xs }${x},%{ endfor }1]', { xs: 'type = list(string); default = ["80", "443"]' }),
  );
  passes(
    'a list of JSON documents',
    policy('[${join(",", xs)}]', { xs: 'type = list(string); default = ["{\\"a\\": 1}"]' }),
  );
  passes(
    'a bool or a null as text',
    policy('{"a": ${on ? "true" : "null"}, "b": ${tostring(on)}, "c": ${lower(x)}}', {
      on: 'type = bool',
      x: 'default = "True"',
    }),
  );
  const region = (value: string, given: string) => ({
    'main.tf': role(`{"a": ${value}}`, 'variable "region" {}'),
    'live/main.tf': `module "m" {\n source = "../"\n region = ${given}\n}\n`,
  });
  passes('a name that suggests text, which a caller encodes', region('${var.region}', 'jsonencode("eu")'));
  flags('the same, which no caller encodes', region('«${var.region}»', '"eu"'));
});
