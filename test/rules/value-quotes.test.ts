import assert from 'node:assert/strict';
import { checkValues, flags, passes } from '../support/values.ts';

const jenkinsfile = `def ids = params.IDS.split(',')\nsh """terraform plan -var="names=$ids" """\n`;

describe('value-quotes', () => {
  it('shows what was written, what Terraform receives and what the variable needs', async () => {
    const { findings } = await checkValues({ 'a.sh': 'terraform plan -var "names=["a"]"' });
    assert.deepEqual(findings[0].message.split('\n').slice(1), [
      'Written: "names=["a"]"',
      'Terraform receives: [a]',
      'var.names needs: list(string)',
    ]);
    assert.equal(findings[0].severity, 'error');
  });

  it('flags a Groovy list of unknown strings, and serialises it', async () => {
    const fixed = await flags({ Jenkinsfile: jenkinsfile }, 'value-quotes', '-var="names=$ids"', /receives: \[…, …\]/);
    assert.match(fixed.Jenkinsfile, /plan -var='names=\$\{groovy\.json\.JsonOutput\.toJson\(ids\)\}' """/);
    await passes({ Jenkinsfile: jenkinsfile.replace('names', 'ports') });
  });

  it('flags lost quotes with no module in sight, and nothing that a string could be meant as', async () => {
    const elsewhere = (args) => ({ 'a.sh': `cd "$1"; terraform plan -var ${args}` });
    await flags(elsewhere('"x=["a"]"'), 'value-quotes', '"x=["a"]"', /never reach Terraform/);
    await flags({ Jenkinsfile: `dir(x) { ${jenkinsfile} }` }, 'value-quotes', '-var="names=$ids"', /Groovy prints/);
    for (const args of ['x=a,b', '"x=[a,b]"', `"x=['a']"`, 'x=["80"]']) await passes(elsewhere(args));
  });

  it('leaves alone a string that has quotes by nature', async () => {
    await passes({
      'a.sh': `terraform plan -var 'etag="abc"' -var 'a="v=spf1 -all"'`,
      'main.tf': 'variable "etag" {}\nvariable "a" {}',
    });
  });

  it('never repeats a sensitive value', async () => {
    const main = 'variable "keys" {\n  type = list(string)\n  sensitive = true\n}';
    const { findings } = await checkValues({ 'a.sh': 'terraform plan -var keys=["hunter2"]', 'main.tf': main });
    assert.doesNotMatch(findings[0].message, /hunter2/);
    assert.equal(findings[0].sensitive, true);
  });

  it('marks and mends the same text with CRLF, tabs and emoji', async () => {
    const script = '# 🚀\r\nterraform plan \\\r\n\t-var label=é🚀 \\\r\n\t-var names=["a"]\r\n';
    const fixed = await flags({ 'a b/run.sh': script }, 'value-quotes', 'names=["a"]', /\[a\]/);
    assert.equal(fixed['a b/run.sh'], script.replace('names=["a"]', `'names=["a"]'`));
  });

  it('reads a lone carriage return as the end of a line', async () => {
    await flags({ 'a.sh': '# plan\rterraform plan -var names=["a"]\r' }, 'value-quotes', 'names=["a"]', /\[a\]/);
  });

  it('says nothing of a script that does not parse', async () => {
    await passes({
      'a.sh': 'terraform plan -var names=["a"]\nif then (',
      Jenkinsfile: `node { ${jenkinsfile}`,
      'a.ps1': 'terraform plan -var "names=a"; if (',
    });
  });
});
