import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { Files } from '../../src/analysis/files.ts';
import { scratch } from '../support/scratch.ts';

describe('Files', () => {
  it('keeps all that the last work read, however much, and drops the oldest of the rest', () => {
    const root = scratch({ a: 'a'.repeat(400_000), b: 'b'.repeat(400_000), c: 'c' });
    const files = new Files(fs);
    const work = (...names: string[]) => {
      const { workspace } = files.snapshot();
      const sources = names.map((name) => workspace.read(path.join(root, name)));
      files.trim();
      return sources;
    };
    const [a, b] = work('a', 'b');
    const [sameB, sameA] = work('b', 'a');
    assert.ok(sameA === a && sameB === b);
    work('c');
    const [keptA, newB] = work('a', 'b');
    assert.ok(keptA === a && newB !== b);
  });
});
