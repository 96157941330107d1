import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { Analyzer } from '../../src/analysis/analyzer.ts';
import { scratch } from '../support/scratch.ts';
import { broken, checked, renders } from './checked.ts';

describe('check', () => {
  it('honours .gitignore at each level, and skips downloads', async () => {
    const root = scratch({
      '.git/HEAD': '',
      '.gitignore': 'build/\r\n*_gen.tf\r\n',
      'a/.gitignore': '!kept_gen.tf\n/local.tf\n',
      ...Object.fromEntries(
        ['a/kept_gen', 'a/other_gen', 'a/local', 'a/b/local', 'a/build/x', '.terraform/modules/m/x', '.hidden/x'].map(
          (name, i) => [`${name}.tf`, broken.replace('a =', `a${i} =`)],
        ),
      ),
    });
    assert.deepEqual(await checked(root), ['.hidden/x.tf:1', 'a/b/local.tf:1', 'a/kept_gen.tf:1']);
    assert.deepEqual(await checked(root, ['a']), ['a/b/local.tf:1', 'a/kept_gen.tf:1']);
    assert.deepEqual(await checked(root, ['a/build', 'a/local.tf']), ['a/build/x.tf:1', 'a/local.tf:1']);
  });

  it('reports on a named file and its templates, not on its neighbours', async () => {
    const root = scratch({ 'app/main.tf': renders('../t/a.tftpl'), 'app/other.tf': broken, 't/a.tftpl': '[\n1,]' });
    assert.deepEqual(await checked(root, ['app/main.tf']), ['t/a.tftpl:2']);
    assert.deepEqual(await checked(root, ['t/a.tftpl']), ['t/a.tftpl:2']);
    assert.deepEqual(await checked(root, ['app/other.tf']), ['app/other.tf:1', 't/a.tftpl:2']);
  });

  it('checks a named .tftpl file that nothing renders', async () => {
    const root = scratch({ '${a}.json.tftpl': '{"a": ${a},}' });
    assert.deepEqual(await checked(root, ['${a}.json.tftpl']), ['${a}.json.tftpl:1']);
  });

  it('reports a shared template once', async () => {
    const root = scratch({ 'a/main.tf': renders('../t.tftpl'), 'b/main.tf': renders('../t.tftpl'), 't.tftpl': '[1,]' });
    assert.deepEqual(await checked(root, ['.', 'a']), ['t.tftpl:1']);
  });

  it('gives one message for each bad input, and checks the rest', async () => {
    const root = scratch({
      'binary.tf': new Uint8Array([127, 69, 76, 70, 0, 1]),
      'deep.tf': `locals { d = ${'['.repeat(50_000)}${']'.repeat(50_000)} }`,
      'huge.tf': '',
      'main.tf': broken,
      'utf16.tf': Buffer.from('\uFEFFlocals { u = 1 }\n', 'utf16le'),
    });
    fs.truncateSync(path.join(root, 'huge.tf'), 2 ** 30);
    fs.symlinkSync('loop.tf', path.join(root, 'loop.tf'));
    fs.symlinkSync('.', path.join(root, 'self'));
    execaSync('mkfifo', [path.join(root, 'pipe.tf')]);
    const { diagnostics, failures } = await new Analyzer(fs).check(['.'], root);
    assert.deepEqual(failures, []);
    const expected = {
      'binary.tf': /binary/,
      'deep.tf': /nest/i,
      'huge.tf': /larger than 16 MB/,
      'loop.tf': /leads back/,
      'main.tf': /comma/,
      'pipe.tf': /not a regular file/,
      self: /leads back/,
      'utf16.tf': /UTF-16/,
    };
    assert.deepEqual(
      diagnostics.map(({ file }) => path.basename(file)),
      Object.keys(expected),
    );
    Object.values(expected).forEach((pattern, i) => assert.match(diagnostics[i].message, pattern));
  });

  it('names a folder that it may not list', async () => {
    const root = scratch({ 'locked/main.tf': broken, 'main.tf': broken });
    // Permissions do not bind root, who runs the tests in a container.
    const readdirSync: any = (folder, options) => {
      if (folder.endsWith('locked')) throw Object.assign(new Error(), { code: 'EACCES' });
      return fs.readdirSync(folder, options);
    };
    const { diagnostics } = await new Analyzer({ ...fs, readdirSync }).check(['.'], root);
    assert.match(diagnostics[0].message, /permission denied/);
    assert.equal(diagnostics.length, 2);
  });

  it('counts columns alike with a byte order mark, CRLF and emoji', async () => {
    const text = 'locals {\n  a = jsondecode("[\\"😀\\",]")\n}\n';
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const { diagnostics } = await new Analyzer(fs).check(['.'], scratch({ 'main.tf': saved }));
      assert.deepEqual(
        diagnostics.map(({ range }) => range.start),
        [{ line: 1, character: 25 }],
      );
    }
  });
});
