import assert from 'node:assert/strict';
import path from 'node:path';
import { copyOf, frameworkProvider, lineOf, sdkProvider } from '../../support/providers.ts';
import { scratch, writeFiles } from '../../support/scratch.ts';
import { VsCode } from '../../support/vscode.ts';
import { watchedGo } from './watched-go.ts';

describe('a workspace with several roots', () => {
  let editor: VsCode;
  afterEach(() => editor.close());

  it("debugs two providers at once, each with its own folder's settings", async () => {
    const go = watchedGo();
    const dash = copyOf(sdkProvider);
    const notes = writeFiles(copyOf(frameworkProvider), {
      '.vscode/settings.json': JSON.stringify({
        'terradelve.debug.goPath': `\${workspaceFolder}/../../${path.basename(path.dirname(go.program))}/go`,
        'terradelve.debug.cli': 'tofu',
        'terradelve.debug.buildFlags': ['-tags=mine'],
        'terradelve.debug.unoptimized': ['example.com/none/...'],
      }),
    });
    const entry = {
      type: 'terraform-provider',
      request: 'launch',
      name: 'Notes',
      provider: '${workspaceFolder:framework-provider}',
    };
    const workspace = { folders: [{ path: dash }, { path: notes }], launch: { configurations: [entry] } };
    editor = await VsCode.open(
      path.join(scratch({ 'both.code-workspace': JSON.stringify(workspace) }), 'both.code-workspace'),
    );

    await editor.openFile(
      'internal/provider/resource_dashboard.go',
      lineOf(path.join(dash, 'internal/provider/resource_dashboard.go'), 'var dashboard'),
    );
    await editor.page.keyboard.press('F9');
    await editor.openFile('sdk-provider/main.go');
    await editor.page.locator('.codelens-decoration a', { hasText: 'Debug provider' }).click();
    await editor.waitForText('.statusbar', /Provider: ready/);
    await editor.command('Terradelve: Run Plan');
    await editor.waitForText('.statusbar', /Provider: paused/);
    assert.equal(go.calls(), '');

    await editor.command('Terradelve: Debug Provider');
    await editor.waitForTerminal(/framework-provider\/config/);
    await editor.waitForText('.statusbar', /Notes: ready/);
    await editor.command('Terradelve: Run Plan');
    await editor.waitForTerminal(/OpenTofu[^]*2 to add|2 to add[^]*OpenTofu/);
    assert.match(go.calls(), /^\d+ build (?=.*-tags=mine )(?=.*example\.com\/none\/\.\.\.=-N -l)/m);
    await editor.screenshot('two-sessions');

    await editor.command('Terradelve: Stop');
    await editor.waitForText('.statusbar', /Provider: paused/);
    await editor.waitForText('.debug-variables', /74D93920/);
  });
});
