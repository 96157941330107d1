import { casesFor } from '../support/rule-cases.ts';

describe('template-missing-file', () => {
  const { flags, passes } = casesFor('template-missing-file');
  const reads = (value: string, more = '') => ({
    'main.tf': `${more}\noutput "o" {\n value = ${value}\n}`,
    'policy.json.tftpl': '{}',
    'env/dev.tftpl': '',
  });
  flags('a misspelt name', reads('templatefile(«"${path.module}/policy.json.tpl"», {})'), {
    severity: 'error',
    fixed: 'policy.json.tftpl',
  });
  flags('a relative path', reads('templatefile(«"other.tftpl"», {})'), { severity: 'warning' });
  flags('a JSON file', reads('file(«"${path.module}/other.json"»)'));
  flags(
    'one key of several',
    reads('[for e in ["dev", "prod"] : templatefile(«"${path.module}/env/${e}.tftpl"», {})]'),
    { says: /prod/ },
  );
  flags(
    'a default',
    reads('templatefile(«"${path.module}/env/${var.e}.tftpl"», {})', 'variable "e" { default = "qa" }'),
    { severity: 'warning' },
  );
  passes('try()', reads('try(templatefile("${path.module}/other.tftpl", {}), "")'));
  passes('fileexists()', reads('fileexists("${path.module}/other.json") ? file("${path.module}/other.json") : ""'));
  passes('a path that is not known', reads('templatefile(var.path, {})'));
  passes('a path that is empty by default', reads('file(var.path)', 'variable "path" { default = "" }'));
  passes('keys and credentials', reads('[file("id_rsa.pub"), file("credentials.json"), file("~/a.json")]'));
  passes('a relative path in a module that another calls', {
    ...reads('templatefile("other.tftpl", {})'),
    'live/main.tf': 'module "m" { source = "../" }',
  });
});
