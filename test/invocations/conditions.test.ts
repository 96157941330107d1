import { flags, passes } from '../support/values.ts';

const lines = (...all) => `${all.join('\n')}\n`;
const plan = (value) => `terraform plan -var size=${value}`;
const workflow = (...more) => ({ '.github/workflows/a.yml': lines('on: push', 'jobs:', '  a:', ...more) });
const action = (inputs, ...steps) => ({
  'tf/action.yml': lines(`inputs: { ${inputs} }`, 'runs:', '  using: composite', '  steps:', ...steps),
});

/** Each pipeline gives the number `size` a word, unless it has the part that keeps the word away. */
const cases = {
  "a step's test of a matrix value": [
    "        if: matrix.s != 'auto'",
    (part) =>
      workflow(
        '    strategy: { matrix: { s: [auto, 2] } }',
        '    steps:',
        `      - run: ${plan('${{ matrix.s }}')}`,
        part,
      ),
  ],
  "a job's test of a variable": [
    "    if: env.S != 'auto'",
    (part) => workflow(part, '    env: { S: auto }', '    steps:', `      - run: ${plan('$S')}`),
  ],
  "an action's test of its input": [
    "      if: inputs.s != 'auto'",
    (part) => ({
      ...workflow('    steps:', '      - uses: ./tf'),
      ...action('s: { default: auto }', `    - run: ${plan('${{ inputs.s }}')}`, part),
    }),
  ],
  'an input in other capitals': [
    '        with: { S: 2 }',
    (part) => ({
      ...workflow('    steps:', '      - uses: ./tf', part),
      ...action('s: { default: auto }', `    - run: ${plan('${{ inputs.s }}')}`),
    }),
  ],
  'an action that only sets a variable': [
    '      - uses: ./tf',
    (part) => ({
      ...workflow('    env: { S: auto }', '    steps:', part, `      - run: ${plan('$S')}`),
      ...action('', '    - run: echo S=2 >> "$GITHUB_ENV"'),
    }),
  ],
  "Azure's condition": [
    "    condition: ne(variables['s'], 'auto')",
    (part) => ({ 'a.yml': lines('variables: { s: auto }', 'steps:', `  - script: ${plan('$(s)')}`, part) }),
  ],
  "Azure's if and else": [
    'parameters.s',
    (part) => ({
      'a.yml': lines(
        'parameters: [{ name: s, default: auto }]',
        'steps:',
        `  - \${{ if eq(${part || 'parameters.other'}, 'auto') }}:`,
        '      - script: terraform plan',
        '  - ${{ else }}:',
        `      - script: ${plan('${{ parameters.s }}')}`,
      ),
    }),
  ],
  'an Azure template that only sets a variable': [
    '  - template: set.yml',
    (part) => ({
      'a.yml': lines('variables: { s: auto }', 'steps:', part, `  - script: ${plan('$(s)')}`),
      'set.yml': lines('steps:', '  - script: echo "##vso[task.setvariable isOutput=false;variable=s]2"'),
    }),
  ],
  "GitLab's rules": [
    '  rules: [{ if: $S != "auto" }]',
    (part) => ({ '.gitlab-ci.yml': lines('variables: { S: auto }', 'a:', part, `  script: ${plan('$S')}`) }),
  ],
  "CircleCI's reusable command": [
    '      - pick',
    (part) => ({
      '.circleci/config.yml': lines(
        'commands: { pick: { steps: [{ run: "echo export S=2 >> $BASH_ENV" }] } }',
        'jobs:',
        '  a:',
        '    environment: { S: auto }',
        '    steps:',
        part,
        `      - run: ${plan('$S')}`,
      ),
    }),
  ],
  "CodeBuild's finally": [
    '    finally: [S=2]',
    (part) => ({
      'buildspec.yml': lines(
        'version: 0.2',
        'phases:',
        '  build:',
        '    commands: [S=auto]',
        part,
        '  post_build:',
        `    commands: [${plan('$S')}]`,
      ),
    }),
  ],
  'a stand-in for a value that is set outside the files': [
    'CHANGE_ME',
    (part) => workflow(`    env: { S: ${part || 'auto'} }`, '    steps:', `      - run: ${plan('$S')}`),
  ],
  ...Object.fromEntries(
    [
      'if "%S%"=="auto" exit /b',
      'exit /b',
      'goto :eof',
      'set /a S += 1',
      'call :pick',
      'call settings',
      'call "%1.cmd"',
      'endlocal',
    ].map((line) => [
      `cmd.exe's ${line}`,
      [
        line,
        (part) => ({
          'run.bat': lines('set S=2', 'setlocal', 'set S=auto', part, plan('%S%'), 'exit /b', ':pick', 'set S=2'),
          'settings.cmd': 'set S=2\n',
        }),
      ],
    ]),
  ),
};

describe('what keeps a known value from a command', () => {
  for (const [title, [part, filesWith]] of Object.entries(cases)) {
    it(title, async () => {
      await passes(filesWith(part));
      const without = filesWith('');
      await flags(
        without,
        'value-type',
        /size=(?:\$\{\{.*?\}\}|[^\s\]]+)/.exec(Object.values(without).join())[0],
        /number/,
      );
    });
  }

  it('still judges a collection that a condition tests', async () => {
    const step = ['      - if: env.N', '        run: terraform plan -var "names=${{ env.N }}"'];
    await flags(
      workflow(`    env: { N: '["a"]' }`, '    steps:', ...step),
      'value-quotes',
      '"names=${{ env.N }}"',
      /quotes/,
    );
  });

  it("reads cmd.exe's syntax in a pool whose name tells no system", async () => {
    await passes({
      'a.yml': lines('pool: Builders', 'steps:', '  - script: |', `      ${plan(1)} ^`, '        -var label=a'),
    });
  });
});
