import { casesFor, heredoc, policy } from '../support/rule-cases.ts';

describe('json-unescaped-value', () => {
  const { flags, passes } = casesFor('json-unescaped-value');
  const role = (text: string, before = '') => heredoc('aws_iam_role.policy', text, before);
  flags('jsonencode() inside quotes', policy('{"a": "«${jsonencode(xs)}»"}', { xs: 'type = list(string)' }), {
    severity: 'error',
    fixed: '"a": ${jsonencode(xs)}}',
  });
  flags('an encoded string inside quotes', policy('{"a": "«${jsonencode(x)}»"}', { x: 'type = string' }));
  flags('a value encoded at the call', {
    ...policy('{"a": "«${x}»"}'),
    'main.tf': 'output "o" { value = templatefile("p.tftpl", { x = jsonencode({ a = 1 }) }) }',
  });
  flags('a default with a line break', policy('{"a": "«${x}»"}', { x: 'default = "a\\nb"' }), {
    severity: 'warning',
    fixed: '"a": ${jsonencode(x)}}',
  });
  flags('a default with quotes', policy('{"a": "x «${x}»"}', { x: 'default = "up{job=\\"api\\"}"' }), { fixed: null });
  flags('a default with backslashes', policy('{"a": "«${x}»"}', { x: 'default = "CORP\\\\svc"' }));
  flags('a heredoc', role('{"a": "«${local.q}»"}', 'locals {\n q = <<Q\nselect 1\nQ\n}'));
  flags('a file', { 'main.tf': role('{"a": "«${file("k.pub")}»"}') + '\n', 'k.pub': 'ssh-rsa AAAA\n' });
  flags('yamlencode()', role('{"a": "«${yamlencode(var.x)}»"}'));
  flags('a join with line breaks', policy('{"a": "«${join("\\n", xs)}»"}', { xs: 'type = list(string)' }));
  flags(
    'a policy document',
    role('{"a": "«${data.aws_iam_policy_document.d.json}»"}', 'data "aws_iam_policy_document" "d" {}'),
  );
  flags('a quoted string', 'resource "aws_iam_policy" "p" { policy = "{\\"a\\": \\"«${jsonencode(["x"])}»\\"}" }', {
    fixed: ': ${jsonencode(["x"])}}',
  });
  passes(
    'an ordinary string',
    policy('{"a": "${x}", "b": "${y}"}', { x: 'type = string', y: 'default = "it\'s {fine}"' }),
  );
  passes('encoded numbers', policy('{"a": "${jsonencode(xs)}"}', { xs: 'type = list(number)' }));
  passes('a value that is escaped already', policy('{"a": "${x}"}', { x: 'default = "a\\\\n\\\\\\"b\\\\\\""' }));
  passes(
    'a value that replace() escapes',
    policy('{"a": "${replace(x, "\\n", "\\\\n")}", "b": "${replace(jsonencode([x]), "\\"", "\\\\\\"")}"}', {
      x: 'default = "a\\nb"',
    }),
  );
  passes(
    'an encoded string with its quotes cut',
    policy('{"a": "${trim(jsonencode(x), "\\"")}", "b": "${trimsuffix(trimprefix(jsonencode(x), "\\""), "\\"")}"}', {
      x: 'default = "a\\nb"',
    }),
  );
  passes('a file whose line break is cut', {
    'main.tf':
      role(
        '{"a": "${trimspace(file("k.pub"))}", "b": "${chomp(file("k.pub"))}", "c": "${base64encode(file("k.pub"))}"}',
      ) + '\n',
    'k.pub': 'ssh-rsa AAAA\n',
  });
  passes('a separator that leaves the string', policy('["${join("\\",\\n\\"", xs)}"]', { xs: 'type = list(string)' }));
  flags(
    'an element of a map',
    policy('{%{ for k, v in m }"${k}": "«${v}»",%{ endfor }"z": 1}', {
      m: 'type = map(string); default = { a = "x", b = "y", c = "z", d = "say \\"hi\\" now" }',
    }),
  );
  flags('a rendered template', {
    'main.tf': role('{"a": "«${templatefile("s.sh", {})}»"}') + '\n',
    's.sh': 'set -e\nrun\n',
  });
  flags('a value that starts with a quote and a comma', policy('{"a": "«${x}»"}', { x: 'default = "27\\", wide"' }));
  passes('jsonencode() of a number with no declared type', policy('{"a": "${jsonencode(n)}"}', { n: 'default = 3' }));
});
