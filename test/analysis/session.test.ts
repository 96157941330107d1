import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { Analyzer } from '../../src/analysis/analyzer.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { broken, renders } from './checked.ts';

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
