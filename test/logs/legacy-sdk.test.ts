import assert from 'node:assert/strict';
import { renderReport } from '../../src/logs/report.ts';
import { explained } from './explained.ts';

const header = (what: string) =>
  `2026-03-01T10:00:00.000Z [WARN]  Provider "x" produced an ${what} for x_team.a, but we are tolerating it because it is using the legacy plugin SDK.`;
const warning = (first: string, problem: string) =>
  `${first}\n    The following problems may be the cause of any confusing errors from downstream operations:\n      - ${problem}\n`;
const messages = async (log: string) => (await explained(log, '/')).map(({ message }) => message).join();
/** Each start of the text that goes at least to the end of `from`, with and without an ellipsis. */
const cuts = (text: string, from: string) =>
  Array.from(text, (_, end) => text.slice(0, end))
    .filter((start) => start.includes(from))
    .flatMap((start) => [start, `${start}…`]);

const changed = '.label: was cty.StringVal("Ops (1)"), but now cty.ListVal([]cty.Value{cty.StringVal("ops")})';
const planned = '.label: planned value cty.StringVal("ops") does not match config value cty.StringVal("Ops")';

describe('a legacy-SDK warning that is cut short', () => {
  it('is read once its first line names the resource', async () => {
    for (const first of cuts(header('unexpected new value'), 'x_team.a, but'))
      assert.match(await messages(warning(first, changed)), /x_team\.a .*"Ops \(1\)" became \["ops"\]/, first);
  });

  it('tells of a change during apply, and quotes no part of a value', async () => {
    for (const problem of cuts(changed, ': was c'))
      assert.match(
        await messages(warning(header('unexpected new value'), problem)),
        /label: its value changed\. /,
        problem,
      );
  });

  it('is not called harmless', async () => {
    for (const problem of cuts(planned, '.l'))
      assert.doesNotMatch(await messages(warning(header('invalid plan'), problem)), /harmless/i, problem);
  });

  it('is not summed up with the harmless ones', async () => {
    const filledIn = '.size: planned value cty.NumberIntVal(1) for a non-computed attribute';
    const log = [...'abcdefg']
      .map((name) =>
        warning(header('invalid plan').replace('.a,', `.${name},`), name === 'a' ? planned.slice(0, 40) : filledIn),
      )
      .join('');
    const report = renderReport(await explained(log), { log: 'log', file: String, place: String });
    assert.match(report, /x_team\.a's provider, and this output leaves out what/);
    assert.match(report, /Nothing to do for the legacy SDK's warnings about x_team\.b, /);
  });

  it('gives way to a whole copy', async () => {
    const log = [planned.slice(0, 40), planned].map((problem) => warning(header('invalid plan'), problem)).join('');
    assert.match(await messages(log), /"Ops" became "ops"/);
  });
});
