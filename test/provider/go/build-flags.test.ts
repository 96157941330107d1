import assert from 'node:assert/strict';
import { debugBuildFlags } from '../../../src/provider/go/build-flags.ts';

const linker = (flags, goflags = '') => debugBuildFlags(flags, goflags, []).filter((flag) => flag.includes('ldflags'));

describe('debug build flags', () => {
  it("keep the user's linker flags, without those that strip", () => {
    assert.deepEqual(linker(['-ldflags=-X a=1', '--ldflags', "all=-s -X 'b=2 -w'"]), [
      "-ldflags=-X 'b=2 -w' -compressdwarf=false",
    ]);
    assert.deepEqual(linker([], "-mod=mod '-ldflags=-w -X a=1'"), ['-ldflags=-X a=1 -compressdwarf=false']);
  });
});
