import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import type { Connection } from 'vscode-languageserver';
import { Analyzer } from '../../src/analysis/analyzer.ts';
import { Documents } from '../../src/server/documents.ts';
import { Publisher } from '../../src/server/publisher.ts';

describe('the publisher', () => {
  it('runs a slow task once more when something happened while it ran', async () => {
    const runs = [];
    const task = () => new Promise<boolean>((resolve) => runs.push(resolve));
    const publisher = new Publisher({} as Connection, new Documents(), new Analyzer(fs), [task]);
    for (let i = 0; i < 3; i++) {
      publisher.schedule();
      await publisher.settled();
    }
    for (const expected of [2, 2]) {
      runs.at(-1)(false);
      await new Promise(setImmediate);
      await publisher.settled();
      assert.equal(runs.length, expected);
    }
  });
});
