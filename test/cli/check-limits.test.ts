import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import path from 'node:path';
import { broken, renders } from '../analysis/checked.ts';
import { terradelve } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

const deep = 200_000;
const nested = (open, close, inside = '1', depth = deep) => open.repeat(depth) + inside + close.repeat(depth);
const local = (value) => `locals {\n  a = ${value}\n}\n`;
const chain = (length, next) =>
  `locals {\n  l0 = "[1]"\n${Array.from({ length }, (_, i) => `  l${i + 1} = ${next(`local.l${i}`)}\n`).join('')}}\n` +
  `output "o" { value = jsondecode(local.l${length}) }\n`;

/** The findings of each folder, with the heap capped. A sound module beside them must still be checked. */
async function capped(files, prepare?) {
  const cwd = scratch({ ...files, 'sound/main.tf': broken });
  prepare?.(cwd);
  const env = { NODE_OPTIONS: '--max-old-space-size=300' };
  const { stdout, stderr, exitCode } = await terradelve(['check', '--format', 'json'], { cwd, env, timeout: 120_000 });
  assert.equal(exitCode, 1, String(stderr));
  const messages = {};
  for (const { file, message } of JSON.parse(String(stdout)).diagnostics)
    (messages[path.dirname(file)] ??= []).push(message);
  const { sound, ...others } = messages as Record<string, string[]>;
  assert.equal(sound.length, 1);
  return others;
}

function assertRefused(found, folders, reason) {
  assert.deepEqual(Object.keys(found), folders.toSorted());
  for (const folder of folders) {
    assert.equal(found[folder].length, 1, folder);
    assert.match(found[folder][0], reason, folder);
  }
}

describe('terradelve check, under a cap on memory', () => {
  it('refuses a huge file without reading it', async () => {
    const huge = ['config/main.tf', 'json/main.tf.json', 'template/a.tftpl', 'values/a.tfvars'];
    const files = { ...Object.fromEntries(huge.map((name) => [name, ''])), 'template/main.tf': renders('a.tftpl') };
    const found = await capped(files, (root) => huge.forEach((name) => truncateSync(path.join(root, name), 2 ** 30)));
    assertRefused(found, huge.map(path.dirname), /larger than 16 MB/);
  });

  it('refuses a module that is too dense to hold, whether in one file or several', async () => {
    const numbers = (millions) => '1,'.repeat(millions * 5e5);
    const found = await capped({
      'config/main.tf': local(`[${numbers(15)}]`),
      'json/main.tf.json': `{"locals": {"a": [${numbers(15)}1]}}`,
      'several/a.tf': `# ${numbers(1.5)}\n`,
      'several/b.tf': local(`[${numbers(1.5)}]`),
      'sparse/main.tf': local(`"${'a'.repeat(15e6)}"`),
    });
    assertRefused(found, ['config', 'json', 'several'], /2 million words and signs/);
  });

  it('refuses deep nesting with one message', async () => {
    const files = {
      'brackets/main.tf': local(nested('[', ']')),
      'strings/main.tf': local(nested('"${', '}"')),
      'operators/main.tf': local(nested('1 + ', '')),
      'attributes/main.tf': local(nested('', '.a', 'var')),
      'blocks/main.tf': nested('a {\n', '}\n', ''),
      'json/main.tf.json': nested('{"a":', '}'),
      'template/main.tf': renders('a.tftpl'),
      'template/a.tftpl': nested('%{ if true }', '%{ endif }', '1', 40_000), // Within the limit on sequences
      'values/a.tfvars': `a = ${nested('[', ']')}\n`,
    };
    assertRefused(await capped(files), [...new Set(Object.keys(files).map(path.dirname))], /levels deep/);
  });

  it('gives up on values that grow without bound, and raises no alarm', async () => {
    const found = await capped({
      'text/main.tf': chain(60, (before) => `"[\${${before}},\${${before}}]"`),
      'tuples/main.tf': chain(60, (before) => `jsonencode([${before}, ${before}])`),
      'long/main.tf': chain(10_000, (before) => before),
      'loops/main.tf': local(`${'[for i in range(1000) : '.repeat(4)}"[\${i}]"${']'.repeat(4)}`),
      'json/main.tf': local('jsondecode(file("${path.module}/a.json"))'),
      'json/a.json': nested('[', ']'),
      'itself/main.tf':
        'module "a" { source = "./" }\nmodule "b" { source = "./" }\noutput "o" { value = [module.a.o, module.b.o] }\n',
    });
    assert.deepEqual(found, {});
  });
});
