import assert from 'node:assert/strict';
import path from 'node:path';
import { copyOf, edit, frameworkProvider, lineOf, sdkProvider } from '../../support/providers.ts';
import { VsCode } from '../../support/vscode.ts';

const claims = (id) => ({ name: id, contributes: { languages: [{ id, extensions: ['.tf'] }] } });

describe("debugging in Terraform's terms in VS Code", () => {
  let editor: VsCode;
  afterEach(() => editor.close());
  const row = (view, text) => editor.page.locator(`${view} .monaco-list-row`, { hasText: text }).first();

  async function breakInBlock(provider, text) {
    await editor.openFile('config/main.tf', lineOf(path.join(provider, 'config/main.tf'), text));
    await editor.waitForText('.statusbar', /HCL|terraform|opentofu/i);
    await editor.page.keyboard.press('F9');
    await editor.page.locator('.codicon-debug-breakpoint').first().waitFor();
  }

  it('stops for a block, shows the Terraform scope and the timeline, and replays a call', async () => {
    const provider = copyOf(frameworkProvider);
    editor = await VsCode.open(provider, { env: { PROMPT_COMMAND: "PS1='$ '" } });
    await breakInBlock(provider, 'Groceries');
    await editor.page.keyboard.press('F5');
    await editor.waitForText('.statusbar', /Provider: ready/);
    await editor.arrangeSideBar('Watch', 'Breakpoints');
    await editor.command('Terradelve: Run Plan');
    await editor.waitForText('.debug-call-stack', /ModifyPlan[^]*notes_note\.groceries \(plan\)/);

    await row('.debug-variables', 'Locals').click();
    await row('.debug-variables', 'Terraform').click();
    await row('.debug-variables', 'config').click();
    const scope = await editor.waitForText('.debug-variables', /^title =\s*"Groceries"/m);
    assert.match(scope, /secret =\s*\(sensitive value\)/);
    await editor.screenshot('block-breakpoint');
    await editor.command('Debug: Continue');
    await editor.waitForTerminal(/2 to add/);

    edit(path.join(provider, 'internal/provider/note_resource.go'), '"/") {', '"G") {');
    const calls = '.part.sidebar .customview-tree';
    await editor.arrangeSideBar('Variables', 'Call Stack', 'Provider Calls');
    const call = row(calls, 'plan notes_note.groceries');
    await call.click();
    await editor.waitForText('.monaco-diff-editor', /known after apply/);
    await editor.screenshot('timeline');
    await call.hover();
    await call.getByRole('button', { name: 'Replay This Call' }).click();
    await editor.waitForText('.statusbar', /Provider: paused/);
    await editor.command('Debug: Continue');

    await editor.waitForText(calls, /Invalid title/);
  });

  for (const id of ['terraform', 'opentofu']) {
    it(`takes a breakpoint in a file whose language is ${id}, and goes to the implementation`, async () => {
      const provider = copyOf(sdkProvider);
      editor = await VsCode.open(provider, { standIns: [claims(id)] });
      await breakInBlock(provider, 'resource "dash_folder"');
      await editor.openFile(
        'config/main.tf',
        lineOf(path.join(provider, 'config/main.tf'), 'resource "dash_folder"'),
        14,
      );
      await editor.command('Go to Implementations');
      await editor.waitForText('.tab.active', /resource_folder\.go/);
    });
  }

  it('debugs an acceptance test from its CodeLens', async () => {
    const provider = copyOf(sdkProvider);
    editor = await VsCode.open(provider);
    await editor.openFile('internal/provider/resource_folder_test.go');
    await editor.page.locator('.codelens-decoration a', { hasText: 'Debug acceptance test' }).click();
    await editor.waitForText('.repl', /PASS: TestAccFolder/);
  });
});
