import assert from 'node:assert/strict';
import { runTraced } from '../support/traced.ts';
import { checkValues, each, module, testCases } from '../support/values.ts';

const names = { names: ['a', 'b'] };
const plan = 'terraform plan';
const inFolder = (files) => ({ ...files, 'a/main.tf': module });

const github = (steps, job = '', top = 'on: push') => ({
  '.github/workflows/a.yml': `${top}\njobs:\n  a:\n    runs-on: ubuntu-latest\n${job && `    ${job}\n`}    steps:\n${steps.replace(/^/gm, '      ')}\n`,
});
const gitlab = (text) => ({ '.gitlab-ci.yml': `${text}\n` });
const azure = (text) => ({ 'ci/deploy.yml': `${text}\n` });
const docker = (text) => ({ Dockerfile: `FROM hashicorp/terraform:1.15\nWORKDIR /app\nCOPY . .\n${text}\n` });
const input = (rest) => `on:\n  workflow_dispatch:\n    inputs:\n      n: { ${rest} }`;

describe('pipelines and containers, with real Terraform on the traced command', () => {
  testCases(
    [
      [github(`- run: ${plan} -var names=["a","b"]`), 'quotes', names],
      [github(`- run: "${plan} -var \\"names=[\\"a\\",\\"b\\"]\\""`), 'quotes', names],
      [github(`- run: '${plan} -var "names=[''a'',''b'']"'`), 'quotes', names],
      [github(`- run: >\n    ${plan}\n    -var names=a,b\n    -input=false`), 'syntax', names],
      [github(`- run: ${plan}\n  env:\n    TF_VAR_names: a,b`), 'syntax', names],
      [github(`- run: ${plan}`, `env: { TF_VAR_names: "['a', 'b']" }`), 'quotes', names],
      [github(`- run: ${plan}`, `env: { TF_VAR_names: [a, b] }`), 'syntax', names],
      [github(`- run: ${plan}`, 'env: { TF_VAR_label: 1.30 }'), 'changed', { label: '1.30' }],
      [
        github(`- run: ${plan} -var label=\${{ matrix.v }}`, 'strategy: { matrix: { v: [1.30] } }'),
        'changed',
        { label: '1.30' },
      ],
      [
        github(`- run: ${plan} -var 'names=\${{ matrix.n }}'`, 'strategy: { matrix: { n: [[a, b]] } }'),
        'syntax',
        names,
      ],
      [
        github(
          `- run: ${plan} -var "names=\${{ toJSON(matrix.n) }}"`,
          'strategy: { matrix: { include: [{ n: [a, b] }] } }',
        ),
        'quotes',
        names,
      ],
      [github(`- run: ${plan} -var 'names=\${{ inputs.n }}'`, '', input('default: "a,b"')), 'syntax', names],
      [
        github(`- run: ${plan} -var label=\${{ inputs.n }}`, '', input('type: choice, options: [a b, c]')),
        'split',
        { label: 'a b' },
      ],
      [github(`- run: echo "TF_VAR_names=["a","b"]" >> $GITHUB_ENV\n- run: ${plan}`), 'quotes', names],
      [
        github(
          `- id: x\n  run: echo 'n=["a","b"]' >> "$GITHUB_OUTPUT"\n- run: ${plan} -var "names=\${{ steps.x.outputs.n }}"`,
        ),
        'quotes',
        names,
      ],
      [github(`- run: ${plan}`, `env: { TF_CLI_ARGS_plan: '-var names=["a","b"]' }`), 'quotes', names],
      [github(`- shell: pwsh\n  run: |\n    $n = 'a', 'b'\n    ${plan} -var "names=$n"`), 'syntax', names],
      [github(`- shell: powershell\n  run: ${plan} -var 'names=["a","b"]'`), 'quotes'],
      [
        inFolder(github(`- run: ${plan} -var lable=x\n  working-directory: \${{ env.D }}`, 'env: { D: ./a }')),
        'undeclared',
        { label: 'x' },
      ],
      [
        inFolder(github(`- uses: actions/checkout@v4\n  with: { path: src }\n- run: cd src/a && ${plan} -var names=a`)),
        'syntax',
        { names: ['a'] },
      ],
      [github(`- run: ${plan} -var "names=$N"`, `env: { N: '["a", "b"]' }`), 'ok', names],
      [github(`- run: ${plan} -var 'names=\${{ env.N }}'`, `env: { N: '["a", "b"]' }`), 'ok', names],
      [
        github(`- run: ${plan}\n  env:\n    TF_VAR_names: |\n      ["a",\n       "b"]`, 'env: { TF_VAR_names: a }'),
        'ok',
        names,
      ],
      [
        github(`- run: ${plan} -var enabled=\${{ inputs.n }}`, '', input('type: boolean, default: true')),
        'ok',
        { enabled: true },
      ],
      [github(`- run: export TF_VAR_names=a; cd a\n- run: ${plan}`), 'ok', {}],
      [github(`- shell: powershell\n  run: ${plan} -var 'names=[\\"a\\", \\"b\\"]'`), 'ok', names],

      [gitlab(`variables:\n  TF_VAR_names: a,b\nplan:\n  script: ${plan}`), 'syntax', names],
      [gitlab(`variables:\n  N: a,b\n  TF_VAR_names: "[$N]"\nplan:\n  script: [${plan}]`), 'syntax'],
      [gitlab(`variables:\n  TF_VAR_label: 012345\nplan:\n  script: ${plan}`), 'changed', { label: '012345' }],
      [gitlab(`variables:\n  N: '["a", "b"]'\nplan:\n  script:\n    - ${plan} -var names=$N`), 'split', names],
      [
        inFolder(
          gitlab(
            `.t:\n  before_script: [cd a]\nplan:\n  extends: .t\n  script:\n    - |\n      ${plan} \\\n        -var names=a,b`,
          ),
        ),
        'syntax',
        names,
      ],
      [
        inFolder(
          gitlab(
            `.t: &t\n  variables: { D: a }\n  setup: [cd $D]\nplan:\n  <<: *t\n  script:\n    - !reference [.t, setup]\n    - ${plan} -var lable=x`,
          ),
        ),
        'undeclared',
        { label: 'x' },
      ],
      [
        inFolder(
          gitlab(`plan:\n  variables: { TF_ROOT: $CI_PROJECT_DIR/a }\n  script: gitlab-terraform plan -var names=a,b`),
        ),
        'syntax',
        names,
      ],
      [gitlab(`variables:\n  N: '["a", "b"]'\nplan:\n  script:\n    - ${plan} -var "names=$N"`), 'ok', names],
      [
        gitlab(
          `variables: { TF_VAR_names: none }\nplan:\n  variables:\n    TF_VAR_names: { value: '["a", "b"]' }\n  script: ${plan}`,
        ),
        'ok',
        names,
      ],

      [
        inFolder(
          gitlab(`include: [template: Terraform.gitlab-ci.yml]\nvariables: { TF_ROOT: a, TF_VAR_names: 'a,b' }`),
        ),
        'syntax',
        names,
      ],

      [
        azure(`variables:\n  - name: n\n    value: a,b\nsteps:\n  - script: ${plan} -var 'names=$(n)'`),
        'syntax',
        names,
      ],
      [azure(`steps:\n  - bash: ${plan}\n    env:\n      TF_VAR_names: "['a','b']"`), 'quotes', names],
      [
        azure(
          `parameters:\n  - { name: e, type: boolean }\nsteps:\n  - bash: ${plan} -var enabled=\${{ parameters.e }}`,
        ),
        'type',
        { enabled: true },
      ],
      [
        inFolder(
          azure(
            `stages:\n- stage: s\n  jobs:\n  - deployment: d\n    strategy:\n      runOnce:\n        deploy:\n          steps:\n          - task: AzureCLI@2\n            inputs:\n              scriptType: bash\n              workingDirectory: $(System.DefaultWorkingDirectory)/a\n              inlineScript: ${plan} -var names=["a","b"]`,
          ),
        ),
        'quotes',
        names,
      ],
      [
        azure(
          `steps:\n  - task: TerraformTaskV4@4\n    inputs:\n      command: plan\n      commandOptions: -var "names=["a","b"]"`,
        ),
        'quotes',
        names,
      ],
      [
        azure(
          `steps:\n  - task: TerraformTaskV4@4\n    inputs:\n      command: plan\n      commandOptions: -var "names=[\\"a\\", \\"b\\"]"`,
        ),
        'ok',
        names,
      ],
      [azure(`variables: { n: '["a", "b"]' }\nsteps:\n  - bash: ${plan} -var "names=$N"`), 'ok', names],
      [azure(`variables: { n: '["a", "b"]' }\nsteps:\n  - pwsh: ${plan} -var 'names=$(n)'`), 'ok', names],
      [
        azure(
          `parameters:\n  - { name: n, type: object, default: [a, b] }\nsteps:\n  - bash: ${plan}\n    env:\n      TF_VAR_names: \${{ convertToJson(parameters.n) }}`,
        ),
        'ok',
        names,
      ],

      [docker('ENV TF_VAR_names=["a","b"]\nCMD ["plan"]'), 'quotes', names],
      [docker(`ENV TF_VAR_names ["a", "b"]\nRUN ${plan}`), 'quotes', names],
      [docker('ENV A=1 \\\n    TF_VAR_names="a,b"'), 'syntax', names],
      [docker(`ARG N=a,b\nRUN true \\\n  # plan\n  && ${plan} -var "names=$N"`), 'syntax', names],
      [docker(`CMD ["plan", "-var", "names='[\\"a\\",\\"b\\"]'"]`), 'quotes', names],
      [docker(`ENTRYPOINT ["terraform", "plan", "-var", "names=[a,b]"]`), 'syntax', names],
      [docker(`RUN <<EOF\n${plan} -var names=["a","b"]\nEOF`), 'quotes', names],
      [
        inFolder({ Dockerfile: `FROM alpine\nCOPY a/ /infra/\nRUN cd /infra; ${plan} -var lable=x\n` }),
        'undeclared',
        { label: 'x' },
      ],
      [
        docker(`ENV TF_VAR_names='["a", "b"]' TF_VAR_tags="{a=\\"x\\"}"\nRUN ${plan}`),
        'ok',
        { ...names, tags: { a: 'x' } },
      ],
      [docker('CMD ["plan", "-var", "names=[\\"a\\",\\"b\\"]"]'), 'ok', names],
      [
        { 'run.sh': 'docker run --rm -v "$PWD:/w" -w /w -e TF_VAR_names=a,b hashicorp/terraform:1.15 plan\n' },
        'syntax',
        names,
      ],

      [{ '.env': '# values\nTF_VAR_names=a,b\n' }, 'syntax', names],
      [{ '.env': `TF_VAR_names="['a','b']"\n` }, 'quotes', names],
      [{ '.env': 'export TF_VAR_names=["a","b"]\n' }, 'quotes', names],
      [{ '.envrc': 'export TF_VAR_Label=x\n' }, 'undeclared', { label: 'x' }],
      [
        { '.env': `TF_VAR_names=["a","b"]\nTF_VAR_tags="{a=\\"x\\"}"\nTF_VAR_ports='[1]' # one\nTF_VAR_other=1\n` },
        'ok',
      ],
    ],
    () => ({}),
    each(runTraced),
  );

  const rules = async (files) => (await checkValues(files)).findings.map(({ rule }) => rule);

  it('knows that Azure exports variables in capitals', async () => {
    const { findings } = await checkValues(azure(`variables: { TF_VAR_label: x }\nsteps:\n  - script: ${plan}`));
    assert.match(findings[0].message, /declares no variable LABEL\. Azure Pipelines exports its variables in capitals/);
  });

  it('copes with aliases that stand for a huge value', async () => {
    const levels = Array.from(
      { length: 30 },
      (_, i) => `a${i + 1}: &a${i + 1} { <<: [*a${i}, *a${i}], p: *a${i}, q: *a${i} }`,
    );
    const files = github(
      `- run: ${plan} -var names=a,b`,
      'strategy: { matrix: { m: [*a30] } }',
      `on: push\na0: &a0 { x: 1 }\n${levels.join('\n')}`,
    );
    assert.deepEqual(await rules(files), ['value-syntax']);
  });

  it('reads a plain True in a workflow as a bool', async () => {
    assert.deepEqual(await rules(github(`- run: ${plan}`, 'env: { TF_VAR_enabled: True }')), []);
    assert.deepEqual(await rules(github(`- run: ${plan}`, 'env: { TF_VAR_enabled: "True" }')), ['value-type']);
  });

  it("follows a job's outputs, and the inputs of a reusable workflow", async () => {
    const first = `  z:\n    outputs: { n: "\${{ steps.x.outputs.n }}" }\n    steps: [{ id: x, run: "echo n=a,b >> $GITHUB_OUTPUT" }]`;
    const second = `  b:\n    needs: z\n    uses: ./.github/workflows/terraform.yml\n    with: { n: "\${{ needs.z.outputs.n }}" }`;
    const [called] = Object.values(github(`- run: ${plan} -var 'names=\${{ inputs.n }}'`, '', 'on: workflow_call'));
    const files = { '.github/workflows/terraform.yml': called };
    assert.deepEqual(await rules(files), []);
    const caller = { '.github/workflows/b.yml': `on: push\njobs:\n${first}\n${second}\n` };
    assert.deepEqual(await rules({ ...files, ...caller }), ['value-syntax']);
  });

  it("keeps the quotes in docker's --env-file, which -e overrides", async () => {
    const run = (options) => ({
      'run.sh': `docker run ${options} -v "$PWD:/w" -w /w hashicorp/terraform plan`,
      'tf.env': `TF_VAR_names='["a"]'\n`,
    });
    assert.deepEqual(await rules(run('--env-file tf.env')), ['value-quotes']);
    assert.deepEqual(await rules(run(`-e 'TF_VAR_names=[]' --env-file=tf.env`)), []);
  });

  it("reads a file with no extension only if it has a shell's shebang", async () => {
    const bad = `${plan} -var names=a,b\n`;
    assert.deepEqual(await rules({ deploy: `#!/usr/bin/env bash\n${bad}` }), ['value-syntax']);
    assert.deepEqual(await rules({ NOTES: bad, tool: `#!/usr/bin/env fish\n${bad}` }), []);
  });

  it("writes what is below ConvertTo-Json's depth as a string", async () => {
    const files = (options) => ({
      'a.ps1': `$env:TF_VAR_x = @{ a = @{ b = @{ c = 1, 2 } } } | ConvertTo-Json ${options}\n${plan}`,
      'main.tf': 'variable "x" { type = map(map(map(list(number)))) }',
    });
    assert.deepEqual(await rules(files('')), ['value-type']);
    assert.deepEqual(await rules(files('-Depth 3')), []);
  });

  it("expands Make's substitution references", async () => {
    const makefile = (quote) => ({ Makefile: `N = a b\nplan:\n\t${plan} -var "names=[$(N:%=${quote}%${quote},)]"\n` });
    assert.deepEqual(await rules(makefile('"')), ['value-quotes']);
    assert.deepEqual(await rules(makefile('\\"')), []);
  });

  it('finds the module below a .envrc', async () => {
    assert.deepEqual(await rules(inFolder({ '.envrc': 'export TF_VAR_names=a,b\n' })), ['value-syntax']);
  });

  it('flags unknown JSON that is pasted between double quotes, and no other unknown', async () => {
    assert.deepEqual(await rules(github(`- run: ${plan} -var "names=\${{ toJSON(needs.a.outputs.n) }}"`)), [
      'value-quotes',
    ]);
    assert.deepEqual(
      await rules(github(`- run: ${plan} -var "ports=\${{ toJSON(vars.P) }}" -var "names=\${{ vars.N }}"`)),
      [],
    );
  });

  it('says nothing where the module or the value comes from elsewhere', async () => {
    const bad = `${plan} -var names=a,b`;
    for (const files of [
      github(`- uses: actions/checkout@v4\n  with: { repository: other/code }\n- run: ${bad}`),
      github(`- run: ${bad}\n  working-directory: \${{ vars.FOLDER }}`),
      gitlab(`include: [x.yml]\nplan:\n  extends: .included\n  script: ${bad}`),
      gitlab(
        `variables: { TF_VAR_names: none }\na:\n  script: echo "TF_VAR_names=$(f)" > e\n  artifacts: { reports: { dotenv: e } }\nplan:\n  script: ${plan}`,
      ),
      azure(
        `variables: { TF_VAR_label: x }\nsteps:\n  - bash: terraform init\n  - bash: ./deploy\n    env: { TF_VAR_label: $(TF_VAR_label) }`,
      ),
      azure(`steps:\n  - checkout: other\n  - bash: ${bad}`),
      azure(
        `variables: { n: none }\nsteps:\n  - bash: echo "##vso[task.setvariable variable=n]$(f)"\n  - bash: ${plan} -var 'names=$(n)'`,
      ),
      { Dockerfile: `FROM alpine\nRUN git clone "$URL" /app\nWORKDIR /app\nRUN ${bad}\n` },
      { 'playbook.yml': `- hosts: all\n  tasks:\n    - shell: ${bad}\n` },
      { Jenkinsfile: `node { git 'https://example.com/other.git'; sh '${bad}' }` },
      { 'run.sh': `cd "$1"\n${bad}\n` },
    ]) {
      assert.deepEqual(await rules(files), [], Object.values(files)[0]);
    }
  });
});
