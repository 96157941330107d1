import { casesFor } from '../support/rule-cases.ts';

describe('json-double-encoded', () => {
  const { flags, passes } = casesFor('json-double-encoded');
  const given = (value: string) => ({
    'main.tf': `data "aws_iam_policy_document" "d" {}\nresource "aws_iam_policy" "p" {\n policy = ${value}\n}`,
    'p.json': '{"a": 1}',
  });
  flags('a file', given('«jsonencode»(file("p.json"))'), { fixed: 'policy = file("p.json")' });
  flags('a policy document', given('«jsonencode»(data.aws_iam_policy_document.d.json)'));
  flags('jsonencode() twice', given('«jsonencode»(jsonencode({ a = var.a }))'));
  flags('a heredoc', given('«jsonencode»(<<EOT\n{"a": 1}\nEOT\n)'), { fixed: 'policy = <<EOT' });
  passes('a document that is decoded first', given('jsonencode(jsondecode(file("p.json")))'));
  passes('JSON text as a member', given('jsonencode({ inner = file("p.json") })'));
});
