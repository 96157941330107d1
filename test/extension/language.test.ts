import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { projectRoot } from '../../scripts/toolchain.ts';
import { scratch } from '../support/scratch.ts';
import { VsCode } from '../support/vscode.ts';

const claiming = (id: string) => [
  { name: id, contributes: { languages: [{ id, aliases: [`${id} stand-in`], extensions: ['.tf'] }] } },
];
const activeText = '.editor-group-container.active .view-lines';
const besideText = '.editor-group-container:not(.active) .view-lines';

function example() {
  const folder = path.join(scratch(), 'templates');
  cpSync(path.join(projectRoot, 'examples', 'templates'), folder, { recursive: true });
  return folder;
}

describe('templates in VS Code', () => {
  let editor: VsCode;
  afterEach(() => editor?.close());

  for (const [beside, standIns, language] of [
    ['alone', [], /HCL \(Terradelve\)/],
    ["beside HashiCorp's extension", claiming('terraform'), /terraform stand-in/],
    ["beside OpenTofu's extension", claiming('opentofu'), /opentofu stand-in/],
  ] as const) {
    it(`shows the squiggle, the live preview and the fix, ${beside}`, async () => {
      editor = await VsCode.open(example(), { standIns: [...standIns], settings: { 'editor.hover.above': false } });
      const { page } = editor;
      await editor.openFile('main.tf');
      await editor.waitForText('[id="status.editor.mode"]', language);

      await editor.openFile('container.json.tftpl', 6, 33);
      const squiggle = page.locator('.squiggly-error, .squiggly-warning');
      await squiggle.waitFor();
      await editor.command('Terradelve: Preview Rendered Template');
      await editor.waitForText(besideText, /"checkout".*8080 \},.*9090 \},/s);
      await editor.command('Show or Focus Hover');
      await editor.waitForText('.monaco-hover', /comma/);
      await page.screenshot({
        path: path.join(projectRoot, 'test-output', 'template.png'),
        clip: { x: 348, y: 35, width: 1052, height: 310 },
      });
      await page.keyboard.press('Escape');

      await editor.command('Auto Fix');
      await squiggle.waitFor({ state: 'detached' });
      await editor.waitForText(besideText, /^(?!.*9090 \},).*9090/s);
      if (standIns.length) return;

      await editor.openFile('main.tf', 29, 7);
      await editor.command('Terradelve: Convert to jsonencode()');
      await editor.waitForText(activeText, /policy = jsonencode\(\{/);

      await editor.command('Terradelve: Convert HCL to JSON');
      assert.match(await editor.waitForText(activeText, /"locals"/), /"container": "\$\{templatefile/);
    });
  }
});
