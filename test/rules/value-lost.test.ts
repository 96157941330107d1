import { flags, passes } from '../support/values.ts';

describe('value-lost', () => {
  it('flags a sourced file whose variables are not exported', async () => {
    const env = { '.env': 'TF_VAR_size=3\n' };
    await flags({ 'a.sh': 'source .env\nterraform plan', ...env }, 'value-lost', 'TF_VAR_size', /not exported/);
    await passes({ 'a.sh': 'source .env\nexport $(cut -d= -f1 .env)\nterraform plan', ...env });
    await passes({ 'a.sh': 'source .env\nterraform plan -var "size=$TF_VAR_size"', ...env });
  });

  it('flags an option on a line that is not continued', async () => {
    await flags({ 'a.sh': 'terraform plan\n  -var size=1' }, 'value-lost', '-var', /command of its own/);
  });

  it('flags a variable of the script that nothing expands', async () => {
    await flags(
      { 'a.sh': `L=x\nterraform plan -var 'label=$L'` },
      'value-lost',
      `'label=$L'`,
      /gets the characters \$L/,
    );
    const dockerfile = 'FROM a\nCOPY . .\nENV L=x\nCMD ["terraform", "plan", "-var", "label=$L"]';
    await flags({ Dockerfile: dockerfile }, 'value-lost', '"label=$L"', /no shell/);
    await passes({ 'a.sh': `L=x\nterraform plan -var "label=\\$L"\nsh -c 'terraform plan -var label=$L'` });
  });

  it("flags Groovy's names in a string that Groovy does not interpolate", async () => {
    await flags(
      { Jenkinsfile: "sh 'terraform plan -var label=${params.L}'" },
      'value-lost',
      'label=${params.L}',
      /leaves it to the shell/,
    );
    await passes({ Jenkinsfile: `def l = 'x'\nwithEnv(["l=$l"]) { sh 'terraform plan -var label=$l' }` });
    await passes({ Jenkinsfile: `def l = 'x'\nsh 'l=y; terraform plan -var label=$l'` });
  });
});
