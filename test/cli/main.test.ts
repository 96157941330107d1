import assert from 'node:assert/strict';
import { terradelve } from '../support/cli.ts';

describe('terradelve', () => {
  it('prints its version', async () => {
    const { stdout, exitCode } = await terradelve(['--version']);
    assert.match(stdout, /^\d+\.\d+\.\d+$/);
    assert.equal(exitCode, 0);
  });

  it('exits with 2 on a wrong option', async () => {
    const { stderr, exitCode } = await terradelve(['--nonsense']);
    assert.match(stderr, /unknown option '--nonsense'/);
    assert.equal(exitCode, 2);
  });
});
