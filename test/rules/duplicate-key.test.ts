import { casesFor } from '../support/rule-cases.ts';

describe('duplicate-key', () => {
  const { flags, passes } = casesFor('duplicate-key');
  const rules = '[{ port = 443, from = "a" }, { port = "443", from = "b" }]';
  const type = 'type = list(object({ port = number, from = string }))';
  const keyed = (rest: string, source = 'var.rules') =>
    `resource "a_b" "c" { for_each = { for r in ${source} : ${rest} } }`;
  flags('a local value', `locals { rules = ${rules} }\n${keyed('«r.port» => r', 'local.rules')}`, {
    severity: 'error',
  });
  flags('a default', `variable "rules" {\n ${type}\n default = ${rules}\n}\n${keyed('«r.port» => r')}`, {
    severity: 'warning',
  });
  flags("a caller's argument", {
    'main.tf': `module "m" {\n source = "./m"\n rules = ${rules}\n}`,
    'm/main.tf': `variable "rules" { ${type} }\n${keyed('«r.port» => r')}`,
  });
  passes('keys that differ', keyed('"${r.port}-${r.from}" => r', rules));
  passes('grouping', keyed('r.port => r...', rules));
  passes('a filter', keyed('r.port => r if r.from == "a"', rules));
  passes('a filter that is not known', keyed('r.port => r if r.from == terraform.workspace', rules));
  passes(
    'distinct objects, written in two orders',
    keyed('r.a => r', 'distinct([{ a = 1, b = 2 }, { b = 2, a = 1 }])'),
  );
  passes('distinct values, converted to one type', keyed('"k${r}" => r', 'distinct([1, "1"])'));
});
