import assert from 'node:assert/strict';
import { scratch } from '../support/scratch.ts';
import { explained } from './explained.ts';

const change = (was: string, now: string) =>
  `was cty.StringVal(${JSON.stringify(was)}), but now cty.StringVal(${JSON.stringify(now)})`;
// Terraform 0.12's wording: no box, and a provider without a source address.
const tolerated = (
  problem: string,
) => `2020/01/02 10:00:00 [WARN] Provider "x" produced an unexpected new value for x_team.a, but we are tolerating it because it is using the legacy plugin SDK.
    The following problems may be the cause of any confusing errors from downstream operations:
      - ${problem}
`;
const failed = (problem: string) => `
Error: Provider produced inconsistent final plan

When expanding the plan for x_folder.b to include new values learned so far
during apply, provider "x" produced an invalid new value for ${problem}.

This is a bug in the provider, which should be reported in the provider's own
issue tracker.
`;
const config = (argument: string) =>
  scratch({ 'main.tf': `resource "x_team" "a" { label = "Ops" }\nresource "x_folder" "b" { ${argument} }\n` });
const lowercased = tolerated(`.label: ${change('Ops', 'ops')}`);

describe('a tolerated change on the path to a failure', () => {
  const blame = async (title: string, was: string, now: string, before = lowercased) =>
    (await explained(before + failed(`.title: ${change(was, now)}`), config(`title = ${title}`)))[0];

  it('is only a suspect where a file may have changed instead', async () => {
    const title = '"${md5(x_team.a.label)}-${file("f")}"';
    const { culprit, suspects, message } = await blame(title, '1a-old', '1a-new');
    assert.deepEqual([culprit, suspects], [undefined, ['x_team.a.label']]);
    assert.match(message, /reads files through file\(\)/);
    assert.equal((await blame('"${x_team.a.label}-${file("f")}"', 'Ops-1', 'ops-1')).culprit, 'x_team.a');
  });

  it('is no culprit where its part of the value stayed the same', async () => {
    assert.equal((await blame('lower(x_team.a.label)', 'ops-1', 'ops-2')).culprit, undefined);
  });

  it('is quoted from the run that failed, in a log of several', async () => {
    const runs = tolerated(`.label: ${change('Old', 'old')}`) + lowercased;
    assert.match((await blame('x_team.a.label', 'Ops', 'ops', runs)).message, /"Ops" became "ops"/);
  });

  it('is not quoted where a name or the value itself tells of a secret', async () => {
    for (const [from, to, value] of [
      ['api_key', 'title', 'Hunter2'],
      ['label', 'db_password', 'Hunter2'],
      ['label', 'title', '{"DB_PASSWORD": "Hunter2"}'],
      ['label', 'title', 'postgres://app:Hunter2@db/x'],
    ]) {
      const problem = change(value, value.toLowerCase());
      const log = tolerated(`.${from}: ${problem}`) + failed(`.${to}: ${problem}`);
      const findings = await explained(log, config(`${to} = x_team.a.${from}`));
      assert.equal(findings[0].culprit, 'x_team.a');
      assert.doesNotMatch(JSON.stringify(findings), /hunter2/i);
    }
  });
});
