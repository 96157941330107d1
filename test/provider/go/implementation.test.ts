import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { findImplementation } from '../../../src/provider/go/implementation.ts';
import { frameworkProvider, sdkProvider } from '../../support/providers.ts';
import { scratch } from '../../support/scratch.ts';

const linesFor = async (folder, type, mode) =>
  (await findImplementation(folder, type, mode)).map(({ file, line }) =>
    readFileSync(file, 'utf8').split('\n')[line].trim(),
  );

describe("a type's implementation", () => {
  it('is found in both examples', async () => {
    assert.deepEqual(await linesFor(sdkProvider, 'dash_folder', 'resource'), [
      'func resourceFolder() *schema.Resource {',
    ]);
    assert.deepEqual(await linesFor(sdkProvider, 'dash_account', 'data'), [
      'func dataSourceAccount() *schema.Resource {',
    ]);
    assert.deepEqual(await linesFor(frameworkProvider, 'notes_note', 'resource'), [
      'resp.TypeName = req.ProviderTypeName + "_note"',
    ]);
    assert.deepEqual(await linesFor(frameworkProvider, 'notes_notebook', 'data'), [
      'resp.TypeName = req.ProviderTypeName + "_notebook"',
    ]);
  });

  it("is not found for another provider's type with the same ending", async () => {
    assert.deepEqual(await linesFor(frameworkProvider, 'other_note', 'resource'), []);
  });

  it('tells a resource from a data source of the same name, by annotation or by the function around it', async () => {
    const folder = scratch({
      'a/thing.go':
        '// @SDKResource("x_thing", name="Thing")\nfunc a() {}\n\n// @SDKDataSource("x_thing")\nfunc b() {}\n',
      'b/team.go': 'func resourceTeam() {\n\twrap("x_team", 1)\n}\n\nfunc datasourceTeam() {\n\twrap("x_team", 2)\n}\n',
      'vendor/c/c.go': 'resp.TypeName = "x_team"',
    });
    assert.deepEqual(await linesFor(folder, 'x_thing', 'data'), ['// @SDKDataSource("x_thing")']);
    assert.deepEqual(await linesFor(folder, 'x_team', 'resource'), ['wrap("x_team", 1)']);
  });
});
