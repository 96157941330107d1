import assert from 'node:assert/strict';
import { terradelve } from '../support/cli.ts';
import { repository } from '../support/values.ts';

const numbered = (line: string, count: number) =>
  Array.from({ length: count }, (_, i) => line.replaceAll('@', String(i))).join('');
const deep = (opening: string) => opening.repeat(200_000);
const job = 'job:\n  script: terraform plan\n';

const refusals: [RegExp, Record<string, string>][] = [
  [
    /more than a million characters/,
    Object.fromEntries(
      ['a.sh', 'a.ps1', 'a.bat', 'a.groovy', 'a.mk', 'a.env', 'Dockerfile', 'gitlab.yml'].map((name) => [
        name,
        job + 'a=b\n'.repeat(300_000),
      ]),
    ),
  ],
  [
    /too deeply/,
    {
      'open.sh': deep('$('),
      'closed.sh': `${'( '.repeat(300)}a${' )'.repeat(300)}`,
      'deep.ps1': '@('.repeat(200),
      'deep.groovy': `x = ${'['.repeat(200)}`,
      'deep.mk': 'ifndef A\n'.repeat(50_000),
      'deep.bat': 'call deep.bat\n',
      'flow.gitlab.yml': `${job}a: ${deep('[')}`,
      'block.gitlab.yml': `${job}a:\n${deep('- ')}`,
      'expression.yml': `on: push\njobs:\n  a:\n    steps:\n      - run: \${{ ${'('.repeat(200)} }}\n`,
    },
  ],
  [
    /more than 100000 steps/,
    {
      'long.sh': numbered('if [ -n "$a@" ]; then x@=1; fi\n', 10_000),
      'long.ps1': numbered('if ($a@) { $x@ = 1 }; $y@ = 1\n', 10_000),
      'long.groovy': numbered('if (a@) { x@ = 1 }; y@ = 1\n', 10_000),
      'long.bat': numbered('set x@=%x%\n', 20_000),
      'long.Dockerfile': `FROM a\n${numbered('ENV X@=a\n', 10_000)}`,
    },
  ],
  [
    /too large a value/,
    { 'large.sh': `x=a\n${'x=$x$x\n'.repeat(60)}`, 'large.mk': `x:=a\n${'x:=$(x)$(x)\n'.repeat(60)}` },
  ],
  [/more than 100000 variables/, { 'many.sh': numbered('export A@=1\nterraform plan\n', 1000) }],
];

describe('scripts past a limit, under a cap on memory and time', () => {
  for (const [reason, scripts] of refusals) {
    it(`says ${reason.source}, and checks the other files`, async () => {
      const files = Object.entries(scripts).map(([name, text]) => [
        name,
        `${name.endsWith('.groovy') ? '//' : '#'} TF_VAR_\n${text}`,
      ]);
      const cwd = repository({ ...Object.fromEntries(files), 'sound.sh': 'terraform plan -var names=a,b\n' });
      const env = { NODE_OPTIONS: '--max-old-space-size=300' };
      const { stdout, stderr } = await terradelve(['check', '--format', 'json'], { cwd, env, timeout: 60_000 });
      assert.ok(stdout, String(stderr));
      const { diagnostics } = JSON.parse(String(stdout));
      assert.deepEqual(
        Object.fromEntries(
          diagnostics.map(({ file, rule, message }) => [
            file,
            rule === 'unchecked-file' && !reason.test(message) ? message : rule,
          ]),
        ),
        {
          ...Object.fromEntries(Object.keys(scripts).map((name) => [name, 'unchecked-file'])),
          'sound.sh': 'value-syntax',
        },
      );
    });
  }
});
