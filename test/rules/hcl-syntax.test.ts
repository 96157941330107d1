import { casesFor } from '../support/rule-cases.ts';

describe('hcl-syntax', () => {
  const { flags, passes } = casesFor('hcl-syntax');
  flags('a half-typed value', 'locals {\n a = 1 +«)»\n b = 2\n}', { severity: 'error' });
  flags('an unclosed block, and nothing after it', '«resource "a_b" "c"» {\n a = 1\n\nresource "a_b" "d" {\n}');
  passes('rare but valid syntax', 'locals {\n a = { x = 1e3\n (var.k) = provider::p::f([1]...) }\n}');
  const old = (more: string) =>
    `resource "a_b" "c" {\n count = 1\n${[...'abcde'].map((name) => ` ${name} = "\${var.${name}}"\n`).join('')} ${more}\n}`;
  flags('what Terraform 0.11 took, in a module of its syntax', old('«a» = 1'), { severity: 'info' });
  flags('the same beside later syntax', old('«a» = 1\n f = var.f'), { severity: 'error' });
  passes('an attribute of a counted resource, as 0.11 read it', `${old('')}\noutput "o" { value = "\${a_b.c.id}" }`);
  flags(
    "another tool's template, once",
    'locals {\n a = 1\n}\n«{»{- if .on }}\nlocals {\n b = {{ .b }}\n}\n{{- end }}',
    { severity: 'info' },
  );
  flags('a Jinja template', '«{»% if on %}\nlocals {\n b = 1\n}\n{% endif %}', { severity: 'info' });
  flags('a fault beside a tag in a string', 'locals {\n a = "{{ x }}" +«)»\n}', { severity: 'error' });
});
