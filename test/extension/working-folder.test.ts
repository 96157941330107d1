import assert from 'node:assert/strict';
import { workingFolder } from '../../src/extension/explain/working-folder.ts';

describe('the folder of a Terraform command in a terminal', () => {
  for (const [line, folder] of [
    ['terraform apply', '/top'],
    ['terraform -chdir=live apply 2>&1 | tee apply.log', '/top/live'],
    ['TF_LOG=warn tofu "-chdir=my envs/prod" plan', '/top/my envs/prod'],
    ['aws-vault exec prod -- terraform -chdir=live plan', '/top/live'],
    ['terraform -chdir=my\\ envs plan > log', '/top/my envs'],
    ['cd envs && terraform -chdir=prod plan; cd ..', '/top/envs/prod'],
    ['terraform plan -var "flags= -chdir=other"', '/top'],
    ['terraform -chdir="unclosed plan', '/top'],
  ]) {
    it(line, () => assert.equal(workingFolder(line, '/top'), folder));
  }
});
