import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { hostOf } from '../../src/invocations/file-names.ts';
import { scratch } from '../support/scratch.ts';
import { commandsOf } from '../support/traced.ts';
import { checkValues } from '../support/values.ts';

const r = String.raw;
const from = (...tokens: string[]) => fc.constantFrom(...tokens);
const run = (...parts) => fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 4 }).map((all) => all.join(''));
const within = (open: string, inside, close = open) => inside.map((text) => open + text + close);

/** Runs a script with a `terraform` that prints its arguments, and compares them with those that we trace. */
async function compare(name: string, head: string, lines: string[], command: string[]) {
  const cwd = scratch({
    [name]: `${head}\n${lines.join('\n')}\n`,
    'bin/terraform': `#!/bin/sh\nfor a in "$@"; do printf '%s\\037' "$a"; done; printf '\\036'\n`,
  });
  chmodSync(path.join(cwd, 'bin/terraform'), 0o755);
  const env = { PATH: path.join(cwd, 'bin') + path.delimiter + process.env.PATH };
  const { stdout } = await execa(
    command[0],
    command.slice(1).map((word) => (word === 'FOLDER' ? cwd : word)),
    { cwd, env },
  );
  const real = stdout.split('\x1e').map((line) => line.split('\x1f').slice(0, -1));
  const traced = await commandsOf(path.join(cwd, name));
  assert.equal(real.length, lines.length + 1);
  for (const [index, line] of lines.entries()) assert.deepEqual(traced[index]?.args, real[index], line);
}

describe('the arguments that we trace', () => {
  it("are bash's, for generated words", async () => {
    const expansion = from(
      '${A}',
      '${Q}',
      '${E}',
      '${L[@]}',
      '${L[*]}',
      '${L[1]}',
      '${#L[@]}',
      '${E:-d e}',
      '${A:+"p q"}',
      '${A%b}',
      '${Q#*,}',
      '${A// /,}',
      '${A:1:2}',
      '${A^^}',
      '$(echo "$A")',
      '$(printf "%s," "${L[@]}")',
    );
    const plain = from('a', 'é', '=', '[', ']', ',', ':', '.', '{', '}', '{x,y}');
    const word = run(
      plain,
      expansion,
      from(r`\"`, r`\'`, '\\ ', '\\\\', '\\$', '\\\n', r`$'a\n\'b'`, '""', "''"),
      within("'", run(plain, from(' ', '"', '$A', '\\', '\n'))),
      within('"', run(plain, expansion, from(' ', "'", r`\"`, '\\\\', r`\a`, '\\$', '\\\n', '\n'))),
    );
    const lines = fc
      .sample(fc.array(word, { minLength: 1, maxLength: 3 }), { seed: 4, numRuns: 600 })
      .map((words) => `terraform ${words.join(' ')} end`);
    await compare('run.sh', `A='a b'; Q='["x", "y"]'; E=; L=(1 '2 3')`, lines, ['bash', '-f', 'run.sh']);
  });

  it("are PowerShell's, for generated words", async () => {
    const plain = from('a', 'é', '=', ']', ':', '/');
    const expansion = from('${a}', '${l}', '${t}', "$($l -join ',')");
    const single = within("'", run(plain, from(' ', '"', '$a', "''", '[', ',')));
    const double = within('"', run(plain, expansion, from(' ', "'", '`"', '""', '`$', '[', ',')));
    const word = fc.oneof(
      single,
      double,
      from('$a', '$l', '($l | ConvertTo-Json -Compress)', '-out=a.b', '1.30'),
      within('x=', run(plain, expansion, single, double), ''),
      within('-var=', fc.oneof(single, double), ''),
    );
    const lines = fc
      .sample(fc.array(word, { minLength: 1, maxLength: 3 }), { seed: 4, numRuns: 200 })
      .map((words) => `terraform ${words.join(' ')}`);
    await compare('run.ps1', `#Requires -Version 7.3\n$a = 'a b'; $l = 'x', 'y z'; $t = $true`, lines, [
      'pwsh',
      '-NoProfile',
      '-File',
      'run.ps1',
    ]);
  });

  it("are Groovy's, for generated strings of every kind", async () => {
    const plain = from('a', ' ', '[', ']', ',', '=', 'é');
    const expansion = from(
      '${a}',
      '$a ',
      '${l}',
      '${m}',
      '$m.k ',
      "${l.join(',')}",
      '${l.collect { "<$it>" }}',
      '${groovy.json.JsonOutput.toJson(m)}',
    );
    const escape = from(r`\"`, '\\\\', r`\\\"`, '\\$', r`\n`, '\\u0041');
    const string = fc.oneof(
      within("'", run(plain, escape, from('"', '$a'))),
      within('"', run(plain, escape, expansion)),
      within("'''", run(plain, escape, from('"', '$a', '\n', '\\\n'))),
      within('"""', run(plain, escape, expansion, from('"a', '\n', '\\\n'))),
      within('/a', run(plain, expansion, from('"', r`\/`, r`\"`)), '/'),
      within('$/', run(plain, expansion, from('"', '/a', 'a$$ ', r`\"`)), '/$'),
    );
    const lines = fc.sample(string, { seed: 4, numRuns: 200 }).map((text) => `go(${text})`);
    const head = `def go(text) { sh "terraform '" + text + "'" }\na = 'x y'; l = ['p', 1]; m = [k: 'v', n: [2]]`;
    await compare('Jenkinsfile', head, lines, [
      'groovy',
      path.join(import.meta.dirname, 'fixtures', 'steps.groovy'),
      'FOLDER',
    ]);
  });
});

describe('any text in any kind of script', () => {
  it('is checked without a crash', async () => {
    const token = from(
      'terraform plan -var ',
      'names=',
      'sh ',
      '"',
      "'",
      '"""',
      '$',
      '${',
      '$(',
      '}',
      ')',
      '{',
      '(',
      '[',
      ']',
      '\n',
      '\n\t',
      ': ',
      '- ',
      ' ',
      'a',
      ',',
      '=',
      '\\',
      '<<E',
      'if ',
      'RUN ',
      'ENV ',
      'export TF_VAR_names=',
      'script: ',
      '@',
      '`',
      '#',
      ';',
      '|',
    );
    const names = ['a.sh', 'a.ps1', 'Makefile', 'Dockerfile', 'Jenkinsfile', '.env', '.gitlab-ci.yml'];
    assert.ok(names.every(hostOf));
    for (const tokens of fc.sample(fc.array(token, { maxLength: 14, size: 'max' }), { seed: 4, numRuns: 300 })) {
      const text = tokens.join('');
      const bodies = [
        text,
        text,
        `a:\n\tterraform plan -var ${text}`,
        `FROM a\n${text}`,
        text,
        text,
        `a:\n  script: ${text}`,
      ];
      await checkValues(
        Object.fromEntries(
          names.map((name, index) => [name, `${bodies[index]}\n${index === 4 ? '//' : '#'} TF_VAR_a\n`]),
        ),
      ).catch((error) => assert.fail(`${JSON.stringify(text)}: ${error.stack}`));
    }
  });
});
