import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseFile } from '../../src/hcl/parse.ts';
import { BlockStore } from '../../src/hcl/reuse.ts';
import { edit, tangled, versions } from '../analysis/edits.ts';

describe('parsing again after an edit', () => {
  it('keeps the blocks that the edit leaves alone', () => {
    const store = new BlockStore();
    const before = parseFile('a {}\nb { x = 1 }\nc { y = 2 }\n', '', store).blocks;
    const after = parseFile('a {}\nb { x = 100 }\nc { y = 2 }\n', '', store).blocks;
    assert.deepEqual(
      after.map((block, i) => block === before[i]),
      [true, false, true],
    );
  });

  it('gives the tree, comments and errors of a fresh parse', () => {
    const property = fc.property(fc.array(edit, { minLength: 8 }), (edits) => {
      const store = new BlockStore();
      for (const [, text] of versions(new Map([['', tangled['main.tf']]]), edits)) {
        assert.deepEqual(parseFile(text, '', store), parseFile(text));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
