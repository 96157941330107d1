import assert from 'node:assert/strict';
import { runTraced } from '../support/traced.ts';
import { checkValues, each, module, passes, testCases } from '../support/values.ts';

const names = { names: ['a', 'b'] };
const plan = 'terraform plan';
const lines = (...all) => `${all.join('\n')}\n`;

describe('more kinds of pipeline, with real Terraform on the traced command', () => {
  const circle = (...steps) => ({
    '.circleci/config.yml': lines('jobs:', '  a:', '    steps:', ...steps.map((step) => `      - ${step}`)),
  });
  const compose = (...more) => ({
    'compose.yml': lines(
      'services:',
      '  a:',
      '    image: hashicorp/terraform',
      '    working_dir: /w',
      '    volumes: [".:/w"]',
      ...more,
    ),
  });
  const cloudBuild = (...more) => ({
    'cloudbuild.yaml': lines('steps:', '  - name: hashicorp/terraform:1.9', ...more),
  });
  const task = (...more) => ({ 'Taskfile.yml': lines('tasks:', '  a:', ...more.map((line) => `    ${line}`)) });
  testCases(
    [
      [circle(`run: ${plan} -var "names=["a","b"]"`), 'quotes', names],
      [circle(`run: { command: ${plan}, environment: { TF_VAR_names: 'a,b' } }`), 'syntax', names],
      [circle(`run: echo 'export TF_VAR_names=a,b' >> $BASH_ENV`, `run: ${plan}`), 'syntax'],
      [
        { ...circle(`run: { command: ${plan} -var lable=x, working_directory: ~/project/a }`), 'a/main.tf': module },
        'undeclared',
        { label: 'x' },
      ],
      [
        {
          'bitbucket-pipelines.yml': lines(
            'pipelines:',
            '  branches:',
            '    main:',
            '      - step:',
            '          script:',
            '            - export TF_VAR_names=a,b',
            `            - ${plan}`,
          ),
        },
        'syntax',
        names,
      ],
      [
        {
          'buildspec.yml': lines(
            'version: 0.2',
            `env: { variables: { TF_VAR_names: "['a','b']" } }`,
            'phases:',
            `  build: { commands: [${plan}] }`,
          ),
        },
        'quotes',
        names,
      ],
      [
        {
          'buildspec.yml': lines(
            'version: 0.2',
            'phases:',
            `  build: { commands: [${plan} -var lable=x] }`,
            '  install: { commands: [cd a] }',
          ),
          'a/main.tf': module,
        },
        'undeclared',
        { label: 'x' },
      ],
      [task(`vars: { N: '["a","b"]' }`, 'cmds:', `  - ${plan} -var "names={{.N}}"`), 'quotes', names],
      [{ ...task('dir: a', `cmd: ${plan}`, 'env: { TF_VAR_names: "a,b" }'), 'a/main.tf': module }, 'syntax', names],
      [task(`vars: { N: '["a","b"]' }`, 'cmds:', '  - cd other', `  - ${plan} -var 'names={{.N}}'`), 'ok', names],
      [compose('    environment:', '      - TF_VAR_names=[a,b]'), 'syntax', names],
      [compose('    command: [plan, -var, "names=a,b"]'), 'syntax', names],
      [compose(`    environment: { TF_VAR_names: '["a","b"]', TF_VAR_ports: }`), 'ok', names],
      [cloudBuild(`    args: [plan, -var, "'label=x'"]`), 'undeclared'],
      [
        cloudBuild('    args: [plan]', '    env: ["TF_VAR_names=$_N"]', 'substitutions: { _N: "a,b" }'),
        'syntax',
        names,
      ],
      [
        cloudBuild('    entrypoint: sh', '    args:', '      - -c', `      - ${plan} -var names=["a","b"]`),
        'quotes',
        names,
      ],
      [cloudBuild(`    args: [plan, '-var=names=["a", "b"]']`), 'ok', names],
    ],
    () => ({}),
    each(runTraced),
  );

  it("leaves CircleCI's parameters and Compose's variables unknown", async () => {
    await passes(circle(`run: ${plan} -var 'names=<< parameters.names >>'`));
    await passes(compose('    environment: ["TF_VAR_names=${NAMES:-[]}"]'));
  });
});

describe('pipelines that span files', () => {
  /** The rule and file of each finding. A fix must leave none. */
  async function found(files) {
    const { findings, fixed } = await checkValues(files);
    if (fixed) await passes(fixed);
    return findings.map(({ rule, location }) => `${rule} ${location.file.split(/[/\\]/).at(-1)}`);
  }

  const workflow = (...steps) =>
    lines('on: push', 'jobs:', '  a:', '    steps:', ...steps.map((step) => `      - ${step}`));
  const action = (top, step) =>
    lines(top, 'runs:', '  using: composite', '  steps:', '    - shell: bash', `      ${step}`);

  it("follows a composite action's inputs, defaults and environment", async () => {
    const files = (step) => ({
      '.github/workflows/a.yml': workflow(step),
      'run/action.yml': action('inputs: { n: { default: "a,b" } }', `run: ${plan} -var "names=\${{ inputs.n }}"`),
    });
    assert.deepEqual(await found(files(`{ uses: ./run, with: { n: '["a"]' } }`)), ['value-quotes action.yml']);
    assert.deepEqual(await found(files('uses: ./run')), ['value-syntax action.yml']);
    assert.deepEqual(await found(files(`{ uses: ./run, with: { n: '[]' }, env: { TF_VAR_size: big } }`)), [
      'value-type a.yml',
    ]);
    assert.deepEqual(await found(files('{ uses: ./run, with: { n: "${{ vars.N }}" } }')), []);
  });

  it('passes on the variables that an action sets', async () => {
    const files = (value) => ({
      '.github/workflows/a.yml': workflow('uses: ./set', `run: ${plan}`).replace(
        'jobs:',
        'env: { TF_VAR_names: none }\njobs:',
      ),
      'set/action.yml': action('name: set', `run: echo 'TF_VAR_names=${value}' >> $GITHUB_ENV`),
    });
    assert.deepEqual(await found(files('["a"]')), []);
    assert.deepEqual(await found(files('a,b')), ['value-syntax action.yml']);
  });

  it('follows a reusable workflow of any name, which may use itself', async () => {
    const called = `${workflow(`run: ${plan} -var 'names=\${{ inputs.n }}'`)}  b: { uses: ./.github/workflows/b.yml }\n`;
    const caller = lines('on: push', 'jobs:', '  a:', '    uses: ./.github/workflows/b.yml', '    with: { n: "a,b" }');
    assert.deepEqual(await found({ '.github/workflows/a.yml': caller, '.github/workflows/b.yml': called }), [
      'value-syntax b.yml',
    ]);
  });

  it("merges GitLab's local includes under the file that includes them", async () => {
    const files = (own) => ({
      '.gitlab-ci.yml': lines('include:', '  - local: /ci/a.yml', own),
      'ci/a.yml': lines('include: ci/a.yml', 'variables: { N: "a,b" }', `plan: { script: '${plan} -var "names=$N"' }`),
    });
    assert.deepEqual(await found(files('variables: { M: x }')), ['value-syntax a.yml']);
    assert.deepEqual(await found(files('variables: { N: "[]" }')), []);
    assert.deepEqual(await found(files('plan: { variables: { N: "[]" } }')), []);
  });

  it("follows Azure's templates of steps and of variables", async () => {
    const files = (...pipeline) => ({
      'ci/main.yml': lines(...pipeline),
      'ci/plan.yml': lines(
        'parameters: [{ name: n, type: string }]',
        'steps:',
        `  - bash: ${plan} -var "names=\${{ parameters.n }}"`,
      ),
      'ci/values.yml': lines('variables: { n: "a,b" }'),
    });
    const step = (name, value) => ['steps:', `  - template: ${name}`, `    parameters: { n: '${value}' }`];
    assert.deepEqual(await found(files(...step('plan.yml', '["a"]'))), ['value-quotes plan.yml']);
    assert.deepEqual(
      await found(files('variables:', '  - template: values.yml', ...step('/ci/plan.yml@self', '$(n)'))),
      ['value-syntax plan.yml'],
    );
    assert.deepEqual(await found(files('extends:', '  template: plan.yml', '  parameters: { n: "a,b" }')), [
      'value-syntax plan.yml',
    ]);
    assert.deepEqual(await found(files(...step('plan.yml', '[]'))), []);
    assert.deepEqual(await found(files(...step('plan.yml@other', 'a,b'))), []);
  });
});
