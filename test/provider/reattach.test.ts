import assert from 'node:assert/strict';
import { printedReattach } from '../../src/provider/reattach.ts';

const value = '{"a/b":{"Protocol":"grpc","Pid":1,"Test":true,"Addr":{"Network":"unix","String":"/tmp/p"}}}';

describe('a printed TF_REATTACH_PROVIDERS line', () => {
  it('is read as the SDKs print it for each shell', () => {
    for (const line of [
      `\tTF_REATTACH_PROVIDERS='${value}'\r`,
      `\tCommand Prompt:\tset "TF_REATTACH_PROVIDERS=${value}"`,
      `$env:TF_REATTACH_PROVIDERS='${value}'`,
    ]) {
      assert.equal(printedReattach(line), value);
    }
  });

  it('is passed over when it is broken, or our own', () => {
    assert.equal(printedReattach("TF_REATTACH_PROVIDERS='{...}'"), undefined);
    assert.equal(
      printedReattach(`TF_REATTACH_PROVIDERS=${value.replace('"Pid"', '"Terradelve":{},"Pid"')}`),
      undefined,
    );
  });
});
