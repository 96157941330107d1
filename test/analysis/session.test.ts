import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { Analyzer } from '../../src/analysis/analyzer.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { broken, checked, renders } from './checked.ts';

function open(files) {
  const root = scratch(files);
  const reads = [];
  const readFileSync: any = (file) => (reads.push(path.relative(root, file)), fs.readFileSync(file));
  const { session } = new Analyzer({ ...fs, readFileSync });
  session.roots = [root];
  const found = async () => (await session.diagnose()).diagnostics.map(({ file }) => path.relative(root, file));
  const type = (name, text) => (session.setText(path.join(root, name), text), found());
  return { root, session, reads, found, type };
}

describe('an editor session', () => {
  it('reads only the module of an open file, and nothing again on an edit', async () => {
    const { reads, type } = open({ 'a/main.tf': '', 'a/other.tf': broken, 'b/main.tf': broken });
    assert.deepEqual(await type('a/main.tf', ''), ['a/other.tf']);
    assert.deepEqual(await type('a/main.tf', '# more'), ['a/other.tf']);
    assert.deepEqual(reads.sort(), ['a/main.tf', 'a/other.tf']);
  });

  it('shows nothing of a module that only might have read the open file', async () => {
    const { type } = open({ 'main.tf': broken + renders('other.json'), 'other.json': '[]', 'package.json': '{}' });
    assert.deepEqual(await type('package.json', '{,}'), []);
  });

  it('checks a .tftpl file before anything renders it', async () => {
    const { type } = open({});
    assert.deepEqual(await type('a.json.tftpl', '{"a": ${a}, "b": "${b.c}"}'), []);
    assert.deepEqual(await type('a.json.tftpl', '{"a": ${a},}'), ['a.json.tftpl']);
  });

  it('finds a caller that appears later', async () => {
    const { root, session, found, type } = open({ 't/a.tpl': '' });
    assert.deepEqual(await type('t/a.tpl', '[1,]'), []);
    writeFiles(root, { 'app/main.tf': renders('../t/a.tpl') });
    session.changedOnDisk([path.join(root, 'app/main.tf')]);
    assert.deepEqual(await found(), ['t/a.tpl']);
  });

  it('finds a caller in a folder that appears whole', async () => {
    const { root, session, found, type } = open({ 't/a.tpl': '' });
    await type('t/a.tpl', '[1,]');
    writeFiles(root, { 'envs/app/main.tf': renders('../../t/a.tpl') });
    session.changedOnDisk([path.join(root, 'envs')]);
    assert.deepEqual(await found(), ['t/a.tpl']);
  });

  const job = (steps) => `on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n${steps}`;
  const parts = {
    'app/start.sh': 'echo ${nme}\n',
    'app/init.yaml': 'a: ${nme}\n',
    'envs/prod.tfvars': 'ids = "a"\n',
    'ci/vars.yml': 'variables:\n  TF_VAR_ids: a,b\n',
    'ci/plan/action.yml': `inputs: { dir: { required: true } }
runs:
  using: composite
  steps:
    - shell: bash
      run: terraform -chdir=\${{ inputs.dir }} plan -var ids=a,b
`,
  };
  const users = {
    '.git/HEAD': '',
    'app/main.tf': `variable "ids" { type = list(string) }
locals { a = [templatefile("start.sh", { name = 1 }), templatefile("init.yaml", { name = 1 })] }
`,
    'plan.sh': 'terraform -chdir=app plan -var-file=../envs/prod.tfvars\n',
    '.gitlab-ci.yml': 'include:\n  - local: ci/all.yml\nplan:\n  script: terraform -chdir=app plan\n',
    'ci/all.yml': 'include:\n  - local: ci/vars.yml\n',
    '.github/workflows/a.yml': job(
      '      - uses: actions/checkout@v4\n      - uses: ./ci/plan\n        with: { dir: app }\n',
    ),
  };
  for (const [name, text] of Object.entries(parts)) {
    it(`judges ${name} through the file that uses it, when it alone is open or named`, async () => {
      const { root, type } = open({ ...parts, ...users });
      assert.ok((await type(name, text)).includes(name));
      assert.ok(!(await type(name, '')).includes(name));
      assert.deepEqual(
        await checked(root, [name]),
        (await checked(root)).filter((place) => place.startsWith(name)),
      );
    });
  }

  it('refuses a rename that could not read every caller', async () => {
    const root = scratch({
      'a/main.tf': 'variable "x" {}\n',
      'b/main.tf': `module "a" {\n  source = "../a"\n  x = 1\n}\n# ${','.repeat(5e6)}\n`,
    });
    const analyzer = new Analyzer(fs);
    analyzer.session.roots = [root];
    assert.deepEqual(analyzer.rename(path.join(root, 'a/main.tf'), { line: 0, character: 10 }, 'y'), {
      refusal: 'The modules that may use this name are too large to search.',
    });
  });

  it("does not trace a script that names only the open file's namesake", async () => {
    const script = 'terraform plan -var-file=env/prod.tfvars\n';
    const { reads, type } = open({ 'a/plan.sh': script, 'a/main.tf': '', 'other/env/prod.tfvars': '' });
    await type('other/env/prod.tfvars', '');
    assert.ok(!reads.includes('a/main.tf'));
  });

  it('finds a pipeline that starts to use the open file', async () => {
    const { root, session, found, type } = open({ ...parts, ...users, '.gitlab-ci.yml': '' });
    assert.deepEqual(await type('ci/vars.yml', parts['ci/vars.yml']), []);
    writeFiles(root, users);
    session.changedOnDisk([path.join(root, '.gitlab-ci.yml')]);
    assert.deepEqual(await found(), ['ci/vars.yml']);
  });

  it('finds the caller above a template when there is no workspace folder', async () => {
    const { session, type } = open({ 'main.tf': renders('t/a.tpl'), 't/a.tpl': '' });
    session.roots = [];
    assert.deepEqual(await type('t/a.tpl', '[1,]'), ['t/a.tpl']);
  });

  it('knows that an editor keeps a byte order mark, until the file is saved without', async () => {
    const code = 'locals { a = jsondecode(file("a.json")) }';
    const { root, session, found, type } = open({ 'main.tf': code, 'a.json': '\uFEFF[]' });
    assert.deepEqual(await type('a.json', '[1]'), ['a.json']);
    writeFiles(root, { 'a.json': '[1]' });
    session.changedOnDisk([path.join(root, 'a.json')]);
    assert.deepEqual(await found(), []);
  });
});
