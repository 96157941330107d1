import assert from 'node:assert/strict';
import { Workspace } from '../../src/module/workspace.ts';
import { isSilenced } from '../../src/analysis/silencing.ts';
import { scratch } from '../support/scratch.ts';
import { checked, renders } from './checked.ts';

/** Whether a finding of the rule `some-rule` is silenced, at each `HERE`. */
function silenced(file, text) {
  const source = { path: file, text };
  const workspace = new Workspace({ read: () => source, list: () => [] });
  return [...text.matchAll(/HERE/g)].map(({ index }) =>
    isSilenced(
      { rule: 'some-rule', severity: 'error', message: '', location: { file, start: index, end: index + 4 } },
      workspace,
    ),
  );
}

describe('the silencing comment', () => {
  for (const [file, text, expected] of [
    ['a.tf', 'a = HERE # terradelve-ignore some-rule\nb = HERE', [true, false]],
    [
      'a.tf',
      '// terradelve-ignore other, some-rule because\r\n# more\r\na = <<E\r\nHERE\r\nE\r\nb = HERE',
      [true, false],
    ],
    ['a.tf', '# terradelve-ignore other\na = HERE', [false]],
    ['a.tf', '# terradelve-ignore -- it is fine\nr "x" {\na = HERE\n}\nb = HERE', [true, false]],
    ['a.tf', 'r {\n a = {\n  # terradelve-ignore\n  b = <<E\nHERE\nE\n  c = HERE\n }\n}', [true, false]],
    ['a.tf', 'r { # terradelve-ignore\n a = HERE\n}', [true]],
    ['a.tftpl', '${"" /* terradelve-ignore some-rule */ ~}\nHERE\nHERE', [true, false]],
    ['a.tftpl', '"${HERE /* terradelve-ignore */}"\nHERE', [true, false]],
    ['a.sh', '# terradelve-ignore some-rule\nterraform \\\nHERE\nHERE', [true, false]],
    ['a.yml', '  # terradelve-ignore\n  - run: |\n      a\n\n      HERE\n  - run: HERE', [true, false]],
    ['a.sh', 'HERE\n# terradelve-ignore', [false]],
  ] as const) {
    it(`in ${file}: ${JSON.stringify(text)}`, () => assert.deepEqual(silenced(file, text), expected));
  }

  it("silences a template's finding at the call", async () => {
    const files = { 'main.tf': `# terradelve-ignore\n${renders('a.json')}`, 'a.json': '[1,]' };
    assert.deepEqual(await checked(scratch(files)), []);
    assert.deepEqual(await checked(scratch({ ...files, 'b/main.tf': renders('../a.json') })), ['a.json:1']);
  });
});
