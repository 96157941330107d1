import assert from 'node:assert/strict';
import path from 'node:path';
import { checkFile } from '../../src/rules/registry.ts';
import { scratch } from '../support/scratch.ts';
import { module, workspaceOf } from '../support/values.ts';

const plan = 'terraform plan -var-file';
const scripts = {
  'pwd.sh': `${plan}=$(pwd)/a.tfvars -var label=$PWD\n`,
  'own.sh': `${plan}=$(dirname $0)/a.tfvars\n`,
  'a.bat': `${plan}=%~dp0a.tfvars\n`,
  'a.ps1': `Invoke-Expression "terraform plan -var-file $PSScriptRoot/a.tfvars"\n`,
  Makefile: `plan:\n\t${plan}=$(CURDIR)/a.tfvars -var label=$(abspath a)\n`,
  Jenkinsfile: `node { sh "${plan}=\${WORKSPACE}/a.tfvars" }\n`,
  'github.yml': `on: push\njobs:\n  a:\n    steps:\n      - run: ${plan}=\${{ github.workspace }}/a.tfvars\n`,
  'gitlab.yml': `a:\n  script: ${plan}=$CI_PROJECT_DIR/a.tfvars\n`,
  'azure.yml': `steps:\n  - bash: ${plan}=$(Build.SourcesDirectory)/a.tfvars\n`,
};

describe('a checkout whose path has spaces and signs', () => {
  const folder = "Jo's work (é) & more";
  const files = { ...scripts, '.git/HEAD': '', 'main.tf': module, 'a.tfvars': 'size = "big"\n' };

  for (const name of Object.keys(scripts)) {
    it(`gives the same finding for ${name}`, async () => {
      const root = scratch(
        Object.fromEntries(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text])),
      );
      const findings = await checkFile(path.join(root, folder, name), workspaceOf());
      assert.deepEqual(
        findings.map(({ rule, location }) => [rule, path.basename(location.file)]),
        [['value-type', 'a.tfvars']],
      );
    });
  }
});
