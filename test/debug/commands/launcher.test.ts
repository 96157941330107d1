import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { projectRoot } from '../../../scripts/toolchain.ts';
import { copyOf } from '../../support/providers.ts';
import { scratch } from '../../support/scratch.ts';

describe('the launcher', () => {
  for (const [GOOS, GOARCH] of [
    ['darwin', 'arm64'],
    ['windows', 'amd64'],
  ]) {
    it(`compiles for ${GOOS}`, async () => {
      const cwd = copyOf(path.join(projectRoot, 'src', 'debug', 'commands', 'launcher'));
      const output = scratch();
      await execa('go', ['mod', 'init', 'launcher'], { cwd });
      await execa('go', ['build', '-o', output], { cwd, env: { GOOS, GOARCH } });
      assert.match(readdirSync(output).join(), /^launcher/);
    });
  }
});
