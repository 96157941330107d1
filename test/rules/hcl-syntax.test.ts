import { casesFor } from '../support/rule-cases.ts';

describe('hcl-syntax', () => {
  const { flags, passes } = casesFor('hcl-syntax');
  flags('a half-typed value', 'locals {\n a = 1 +«)»\n b = 2\n}', { severity: 'error' });
  flags('an unclosed block, and nothing after it', '«resource "a_b" "c"» {\n a = 1\n\nresource "a_b" "d" {\n}');
  passes('rare but valid syntax', 'locals {\n a = { x = 1e3\n (var.k) = provider::p::f([1]...) }\n}');
});
