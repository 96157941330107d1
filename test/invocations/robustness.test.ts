import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { Workspace } from '../../src/module/workspace.ts';
import { checkFile } from '../../src/rules/registry.ts';
import { valueRules } from '../../src/rules/value-rules.ts';
import { module } from '../support/values.ts';

const root = path.resolve('/repository');
const bad = 'terraform plan -var names=a,b';

/** The findings for one file beside a module. Each must mark a place in it. */
async function check(name, text) {
  const files = new Map([
    [path.join(root, 'main.tf'), module],
    [path.join(root, name), text],
  ]);
  const workspace = new Workspace({
    read: (file) => (files.has(file) ? { path: file, text: files.get(file) } : { problem: 'missing', reason: '' }),
    list: (folder) => (folder === root ? ['main.tf', name].map((name) => ({ name, isFolder: false })) : []),
  });
  const findings = await checkFile(path.join(root, name), workspace, valueRules);
  for (const { location } of findings)
    assert.ok(location.start >= 0 && location.start <= location.end && location.end <= files.get(location.file).length);
  return findings;
}

const samples = {
  'a.sh': `go() { local n=("$@"); terraform plan -var "names=[\${n[*]/a/b}]" -var=$'label=\\n'; }
case $1 in a) go "$(echo a b | sed 's/ /,/')";; esac\ncat >terraform.tfvars <<EOF\nsize = $2\nEOF\n${bad}\n`,
  'a.ps1': `param([string[]]$N = @('a', "b"))\nfunction Go($t) { terraform plan "-var=tags=$($t | ConvertTo-Json)" }
Go @{ a = '{0}' -f $N[0] }\n$env:TF_VAR_label = @"\n$N\n"@\nif ($N) { terraform plan -var "names=$($N -join ',')" }\n`,
  Jenkinsfile: `def f(Map m = [:]) { m.collect { k, v -> "-var '$k=\${v}'" }.join(/ /) }
pipeline { environment { TF_VAR_size = '1' }\nstages { stage('a') { steps { dir('.') {
sh "terraform plan \${f(names: 'a,b'.split(',')*.trim())}" + $/ -input=false/$ } } } } }\n`,
  Makefile: `N ?= a b\nexport TF_VAR_size := 1\ndefine go\nterraform $(1) -var 'names=$(foreach n,$(N),$(n))'\nendef
ifeq ($(E),)\nN += c\nendif\nplan: init\n\t@cd . && \\\n\t$(call go,plan)\n`,
  Dockerfile: `FROM a AS b\nARG N="a,b"\nWORKDIR /w\nCOPY . .\nENV TF_VAR_names=\${N:-x}\nCMD ["terraform", "plan"]\n`,
  '.gitlab-ci.yml': `.a: &a\n  variables: { N: "a,b" }\nb:\n  <<: *a\n  script:\n    - >\n      terraform plan\n      -var names=$N\n`,
  'a.bat': `set "N=a,b"\nif not "%1"=="" (echo %~dp0 & set M=!x!) else goto b\nfor %%i in (a) do call b.bat %%i ^\n 2>&1\n:b\nterraform plan -var "names=[\\"%N%,""c"\n`,
  '.env': `# a\nTF_VAR_label="a\\"\${B}"\nexport TF_VAR_size='1'\nTF_VAR_names=a,b\n`,
  'github.yml': `on: { workflow_call: { inputs: { n: { default: "a,b" } } } }\njobs:\n  a:\n    strategy: { matrix: { m: [[1]] } }\n    steps:\n      - uses: ./a\n      - run: echo "X=\${{ format('{0}', toJSON(matrix.m)) }}" >> $GITHUB_ENV\n      - run: terraform plan -var "names=\${{ inputs.n || env.X }}"\n`,
  'azure.yml': `parameters: [{ name: n, default: "a,b" }]\nvariables:\n  - template: b.yml\n  - { name: v, value: "\${{ parameters.n }}" }\nsteps:\n  - task: TerraformCLI@1\n    inputs: { command: plan, commandOptions: '-var "names=$(v)"' }\n`,
  'circleci.yml': `jobs:\n  a:\n    environment: { N: "a,b" }\n    steps:\n      - run: echo 'export M=<< parameters.m >>' >> $BASH_ENV\n      - run: { command: terraform plan -var names=$N, working_directory: . }\n`,
  'compose.yml': `services:\n  a:\n    volumes: [".:/w"]\n    working_dir: /w\n    environment: ["TF_VAR_names=a,\${B}$$"]\n`,
  'Taskfile.yml': `vars: { N: "a,b", S: { sh: a } }\ntasks:\n  a:\n    cmds:\n      - task: b\n      - terraform plan -var names={{.N}} {{.S | trim}}\n`,
  'cloudbuild.yml': `substitutions: { _N: "a,b" }\nsteps:\n  - name: hashicorp/terraform\n    args: [plan, -var, names=$_N]\n`,
  'terragrunt.hcl': `include { path = find_in_parent_folders() }\nlocals { n = "a,b" }\nterraform {\n  extra_arguments "a" {\n    commands = ["plan"]\n    arguments = ["-var", "size=\${local.n}"]\n  }\n}\ninputs = merge({}, { names = "a,b" })\n`,
  'terraform.tfvars': `names = "a,b"\nserver = { host = <<-E\n  a\n  E\n, timeout = 1e3 }\ntags = { for k in ["a"] : k => 1.30 }\n`,
  'terraform.tfvars.json': `{ "names": "a,b", "server": { "host": "\\u00e9", "timeout": [1.5e3, null] } }\n`,
};
const tokens = [...'"\'$(){}[]\\\n ,=@`:.|#\t', '${', '$(', '""', "'''", '<<', ''];

const doubled = (line) => line.repeat(60);
const deep = (opening) => opening.repeat(5000);
const hostile = {
  'a.sh': [
    deep('( '),
    deep('a && '),
    doubled('a=(1 ${a[@]} ${a[@]})\n'),
    `x=a\n${doubled('x=${x//a/aaaa}\n')}`,
    '. ./a.sh\n',
  ],
  'a.ps1': [deep('@('), `$x=${deep('1+')}`, `$x=1\n${doubled('$x=$x,$x\n')}"$x"\n`, 'function f { f; f }\nf\n'],
  Jenkinsfile: [deep('['), `x=${deep('!')}`, `x=[1]\n${doubled('x=[x,x]\n')}sh "$x"\n`, `x=[1]\n${doubled('x=x+x\n')}`],
  Makefile: [
    `x:=${deep('$(')}\n`,
    `x:=a\n${doubled('x:=$(x)$(x)\n')}`,
    'f=$(call f)$(call f)\ny:=$(f)\n',
    'include Makefile\n',
  ],
  'a.bat': [`set x=a\n${doubled('set x=%x%%x%\n')}`, 'call a.bat\n'],
  Dockerfile: [`FROM a\nENV x=a\n${doubled('ENV x=$x$x\n')}`],
};

describe('scripts that are half typed, damaged or endless', () => {
  for (const [name, sample] of Object.entries(samples)) {
    it(`checks prefixes and mutations of ${name}`, async () => {
      assert.notDeepEqual(await check(name, sample), []);
      const lead = name.endsWith('.json') ? '' : `${name === 'Jenkinsfile' ? '//' : '#'} TF_VAR_\n`;
      for (let end = 0; end < sample.length; end++) await check(name, lead + sample.slice(0, end));
      const edit = fc.tuple(fc.nat(sample.length), fc.nat(6), fc.constantFrom(...tokens));
      const mutate = (text, [at, length, token]) => text.slice(0, at) + token + text.slice(at + length);
      await fc.assert(
        fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
          await check(name, edits.reduce(mutate, sample));
        }),
        { seed: 4, numRuns: 100 },
      );
    });
  }

  for (const [name, scripts] of Object.entries(hostile)) {
    it(`gives up on deep nesting, recursion and doubling in ${name}`, async () => {
      for (const script of scripts) assert.deepEqual(await check(name, `# TF_VAR_\n${script}`), []);
    });
  }

  it('keeps what it found before it gave up', async () => {
    assert.equal((await check('a.sh', `${bad}\nx=a\n${doubled('x=$x$x\n')}`)).length, 1);
  });
});
