import assert from 'node:assert/strict';
import path from 'node:path';
import { commandsOf, runTraced } from '../support/traced.ts';
import { checkValues, each, module, passes, repository, testCases } from '../support/values.ts';

const names = { names: ['a', 'b'] };
const plan = 'terraform plan';
const jenkins = (step) => ({ Jenkinsfile: `node {\n  ${step}\n}\n` });

describe('cmd.exe, with real Terraform on the traced command', () => {
  testCases(
    [
      [`${plan} -var="names=["a","b"]"`, 'quotes', names],
      [`${plan} -var "names=[""a"",""b""]"`, 'quotes'],
      [`${plan} -var "names=['a','b']"`, 'quotes', names],
      [`${plan} -var 'label=x'`, 'undeclared'],
      [`${plan} -var label=a b`, 'split', { label: 'a b' }],
      [`set TF_VAR_label="x"\n${plan}`, 'quotes', { label: 'x' }],
      [`set "TF_VAR_names=a,b"\n${plan}`, 'syntax', names],
      [`set n=["a","b"]\nif exist x (\n  ${plan} -var "names=%N%"\n)`, 'quotes'],
      [
        { 'run.cmd': `cd /d "%~dp0a" && ${plan} ^\n  -var lable=x > plan.log 2>&1\n`, 'a/main.tf': module },
        'undeclared',
        { label: 'x' },
      ],
      [jenkins(`bat '${plan} -var="names=["a","b"]"'`), 'quotes', names],
      [jenkins(`bat "${plan} -var='label=x'"`), 'undeclared'],
      [jenkins(`def n = ['a', 'b']\n  bat "${plan} -var=\\"names=$n\\""`), 'quotes'],
      [
        {
          '.github/workflows/a.yml': `on: push\njobs:\n  a:\n    steps:\n      - shell: cmd\n        run: ${plan} -var names=["a","b"]\n`,
        },
        'quotes',
        names,
      ],
      [
        { 'a.yml': `pool: { vmImage: windows-latest }\nsteps:\n  - script: ${plan} -var 'names=["a"]'\n` },
        'undeclared',
      ],
      [`@echo off\nrem ${plan} -var names=a\n${plan} -var "names=[\\"a\\",\\"b\\"]" & echo done`, 'ok', names],
      [`${plan} -var "names=["""a""","""b"""]"`, 'ok', names],
      [`set TF_VAR_names=["a","b"]\nset TF_VAR_label=100%% ^& more\n${plan}`, 'ok', { ...names, label: '100% & more' }],
      [`set TF_VAR_names=none\nset TF_VAR_names=\n${plan} -var size=1`, 'ok', { size: 1 }],
    ],
    (script) => ({ 'run.bat': `${script}\n` }),
    each(runTraced),
  );

  it('names single quotes as the cause', async () => {
    const { findings } = await checkValues({ 'RUN.BAT': `${plan} -var='label=x'\n` });
    assert.match(findings[0].message, /cmd\.exe keeps single quotes/);
  });

  it('follows a call to another script', async () => {
    const root = repository({ 'run.bat': `call env.bat\n${plan} -var label=%L%\n`, 'env.bat': 'set L=x\n' });
    assert.deepEqual((await commandsOf(path.join(root, 'run.bat')))[0].args, ['plan', '-var', 'label=x']);
  });

  it('takes for unknown what a branch, a loop, a prompt or a jump may change', async () => {
    for (const change of [
      'if "%1"=="a" set N=[]',
      'if defined A (\n set N=[]\n) else (\n set N=[]\n)',
      'for /f "tokens=*" %%i in (\'type a\') do set N=%%i',
      'set /p N=Names?',
      'goto read\n:plan',
      'if "%1"=="a" cd other',
    ])
      await passes({ 'run.bat': `set N=none\n${change}\n${plan} -var "names=%N%"\n:read\nset N=%1\ngoto plan\n` });
  });
});
