import path from 'node:path';
import { execa } from 'execa';
import { scratch } from '../support/scratch.ts';
import { module, testCases, type Case } from '../support/values.ts';

const names = { names: ['a', 'b'] };
const plan = 'terraform plan';

const cases: Case[] = [
  [`$n = @('a', 'b')\n${plan} -var "names=$n"`, 'syntax', names],
  [`$n = 'a', 'b'\n${plan} -var="names=$($n -join ',')"`, 'syntax', names],
  [`$t = @{ a = 'x' }\n${plan} -var "tags=$t"`, 'syntax', { tags: { a: 'x' } }],
  [`$n = 'a,b'.Split(',')\n$env:TF_VAR_names = $n\n${plan}`, 'syntax'],
  [`$env:TF_VAR_names = 'a,b'\n${plan}`, 'syntax', names],
  [`${plan} -var "names=['a','b']"`, 'quotes', names],
  [`${plan} -var="names=["a","b"]"`, 'quotes', names],
  [`${plan} -var "names=["a","b"]"`, 'split', names],
  [`${plan} -var "names=[\\"a\\",\\"b\\"]"`, 'split', names],
  [`${plan} -var names=["a","b"]`, 'split', names],
  [`#Requires -Version 7.3\n${plan} -var 'names=[\\"a\\",\\"b\\"]'`, 'quotes', names],
  [{ 'run.ps1': `${plan} -var-file=x.tfvars\n`, 'x.tfvars': 'label = "x"\n' }, 'split', { label: 'x' }],
  [`$on = $true\n${plan} -var "enabled=$on"`, 'type', { enabled: true }],
  [`param([switch]$On)\n${plan} -var "enabled=$On"`, 'type', { enabled: false }],
  [`$j = @('a') | ConvertTo-Json -Compress\n${plan} -var "names=$j"`, 'type'],
  [`$v = @{ names = 'a', 'b' }\nforeach ($k in $v.Keys) { Set-Item "env:TF_VAR_$k" "$($v[$k])" }\n${plan}`, 'syntax'],
  [`$v = @{ names = 'a,b' }\n$a = $v.GetEnumerator() | % { "-var=$($_.Key)=$($_.Value)" }\n${plan} $a`, 'syntax'],
  [
    `Start-Process terraform -ArgumentList 'plan', '-var', 'label=a b' -Wait -RedirectStandardError e\nGet-Content e`,
    'split',
  ],
  [
    `Start-Process -Wait -FilePath terraform -ArgumentList 'plan -var names=["a","b"]' -RedirectStandardError e\nGet-Content e`,
    'quotes',
  ],
  [`Start-Process terraform 'plan', '-var', '"label=a b"' -Wait`, 'ok', { label: 'a b' }],
  [`$v = 1.30\n${plan} -var "label=$v"`, 'changed', { label: '1.30' }],
  [`param([string[]]$N = @('a', 'b'))\n& terraform plan \`\n  -input=false \`\n  -var "names=$N"`, 'syntax', names],
  [`$a = @('plan', '-var', 'names=a,b')\nterraform @a`, 'syntax', names],
  [`$a = @('plan')\n$a += '-var', 'lable=x'\n& terraform $a 2>&1 | Out-String`, 'undeclared', { label: 'x' }],
  [`function Go($N) { ${plan} -var "names=$N" }\nGo -N 'a,b'`, 'syntax', names],
  [`$j = '["a","b"]'\nInvoke-Expression "${plan} -var=\`"names=$j\`""`, 'quotes'],
  [
    {
      'run.ps1': `Push-Location (Join-Path $PSScriptRoot 'a')\ntry { ${plan} -var 'names=a,b' } finally { Pop-Location }\n`,
      'a/main.tf': module,
    },
    'syntax',
    names,
  ],

  [`${plan} -var 'names=["a","b"]' -input=false`, 'ok', names],
  [`${plan} -var "names=[\`"a\`",""b""]"`, 'ok', names],
  [`${plan} -var='names=["a","b"]'`, 'ok', names],
  [`$j = 'a', 'b' | ConvertTo-Json -Compress\n${plan} -var "names=$j"`, 'ok', names],
  [`$j = ConvertTo-Json @('a')\n$env:TF_VAR_names = $j\n${plan}`, 'ok', { names: ['a'] }],
  [`$t = [ordered]@{ a = 'x' } | ConvertTo-Json\n${plan} "-var=tags=$t"`, 'ok', { tags: { a: 'x' } }],
  [`$q = ('a', 'b' | ForEach-Object { '"{0}"' -f $_ }) -join ','\n${plan} -var "names=[$q]"`, 'ok', names],
  [`$n = 'a', 'b'\n${plan} -var ('names=["' + ($n -join '","') + '"]')`, 'ok', names],
  [`$t = @'\n{ a = "x" }\n'@\n${plan} -var "tags=$t"`, 'ok', { tags: { a: 'x' } }],
  [`$on = $true\n${plan} -var "enabled=$($on.ToString().ToLower())"`, 'ok', { enabled: true }],
  [`$OFS = ','; $p = 80, 443\n${plan} -var "ports=[$p]"`, 'ok', { ports: [80, 443] }],
  [`$p = '80', 'none' | Where-Object { $_ -match '0' }\n${plan} -var "ports=[$($p -join ',')]"`, 'ok', { ports: [80] }],
  [`$env:TF_VAR_names = 'a,b'\nRemove-Item Env:TF_VAR_names\n${plan}`, 'ok', {}],
  [`$s = [pscustomobject]@{ timeout = 1 }\n$s | Add-Member host h\n${plan} -var "server=$($s | ConvertTo-Json)"`, 'ok'],
  [`function F($m) { $m.host = 'h' }\n$s = @{}; F $s\n${plan} -var "server=$($s | ConvertTo-Json)"`, 'ok'],
  [`$l = 'a b'\n${plan} -var label=$l`, 'ok', { label: 'a b' }],
  [`<# ${plan} -var names=a #>\nWrite-Host "${plan} -var names=a"\n${plan}`, 'ok', {}],
];

describe('PowerShell scripts, run by pwsh with real Terraform', () => {
  testCases(
    cases,
    (script) => ({ 'run.ps1': `${script}\n` }),
    async (folders) => {
      const driver = `foreach ($folder in $args) {
        Set-Location $folder; Remove-Item env:TF_VAR_*; & ./run.ps1 2>&1 | ForEach-Object { "$_" }; '<next>'
      }`;
      const { stdout } = await execa(
        'pwsh',
        ['-NoProfile', '-File', path.join(scratch({ 'all.ps1': driver }), 'all.ps1'), ...folders],
        { stdin: 'ignore' },
      );
      return stdout.split('<next>');
    },
  );
});
