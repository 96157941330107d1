import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { cliPath } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

describe('the cache of bytecode', () => {
  let home: string;
  let dist: string;
  const check = async (cache = home) => {
    const env = { HOME: cache, XDG_CACHE_HOME: cache, LOCALAPPDATA: cache };
    const cwd = scratch({ 'main.tf': 'locals {}\n' });
    return (await execa(process.execPath, [path.join(dist, 'cli.js'), 'check'], { cwd, env, all: true })).all;
  };
  const cacheFile = () => {
    const names = fs.readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((name) => /check-/.test(name));
    assert.equal(names.length, 1);
    return path.join(home, names[0]!);
  };
  const isRewrittenByARun = async () => {
    const { ino } = fs.statSync(cacheFile());
    assert.equal(await check(), 'No findings.');
    return fs.statSync(cacheFile()).ino !== ino;
  };

  beforeEach(async () => {
    [home, dist] = [scratch(), scratch()];
    for (const name of ['cli.js', 'check.js']) fs.copyFileSync(path.join(cliPath, '..', name), path.join(dist, name));
    assert.equal(await check(), 'No findings.');
  });

  it('is written once, and then accepted', async () => {
    assert.equal(await isRewrittenByARun(), false);
  });

  it('is not used for other code of the same length', async () => {
    const bundle = path.join(dist, 'check.js');
    fs.writeFileSync(bundle, fs.readFileSync(bundle, 'utf8').replace('No findings.', 'No FINDINGS.'));
    assert.equal(await check(), 'No FINDINGS.');
  });

  it('is replaced when it is cut short', async () => {
    fs.truncateSync(cacheFile(), fs.statSync(cacheFile()).size - 1000);
    assert.equal(await isRewrittenByARun(), true);
  });

  it('is replaced when it is damaged', async () => {
    fs.writeFileSync(
      cacheFile(),
      fs
        .readFileSync(cacheFile())
        .fill(0, fs.statSync(cacheFile()).size - 50_000, fs.statSync(cacheFile()).size - 40_000),
    );
    assert.equal(await isRewrittenByARun(), true);
  });

  it('is replaced when it is not private', async () => {
    fs.chmodSync(cacheFile(), 0o644);
    assert.equal(await isRewrittenByARun(), process.platform !== 'win32');
  });

  it('is not put in the working folder when the home is empty', async () => {
    const cwd = scratch({ 'main.tf': 'locals {}\n' });
    await execa(process.execPath, [cliPath, 'check'], { cwd, env: { HOME: '', XDG_CACHE_HOME: '' } });
    assert.deepEqual(fs.readdirSync(cwd), ['main.tf']);
  });

  it('is done without where nothing can be written', async () => {
    assert.equal(await check(path.join(dist, 'cli.js')), 'No findings.');
  });
});
