import assert from 'node:assert/strict';
import { isRejected, suspectOf } from '../../src/analysis/confirmation.ts';
import { asConfig } from '../../src/module/workspace.ts';

const suspectIn = (text: string) => suspectOf(asConfig({ path: 'main.tf', text }));

describe('confirming a syntax error', () => {
  it('starts with the block that holds it', async () => {
    const broken = 'locals {\n  b = [\n}\n';
    const suspect = suspectIn(`locals {\n  a = 1\n}\n${broken}locals {\n  c = 1\n}\n`);
    assert.equal(suspect.excerpt, broken);
    assert.equal(await isRejected(suspect), true);
  });

  it('goes on to the whole file when that block is valid alone', async () => {
    assert.equal(await isRejected(suspectIn('a = 1\nlocals {}\na = 2\n')), true);
  });

  it('keeps our verdict on a file that is too long to ask about', async () => {
    assert.equal(await isRejected({ text: 'locals {}\n'.repeat(200_000), excerpt: 'locals {}\n' }), true);
  });

  it('lets a file pass that only our parser doubts', async () => {
    assert.equal(await isRejected({ text: 'locals {}\nlocals {}\n', excerpt: 'locals {}\n' }), false);
  });
});
