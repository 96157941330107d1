import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { untilGone } from '../../support/debugging.ts';
import { copyOf, lineOf, sdkProvider } from '../../support/providers.ts';
import { scratch, writeFiles } from '../../support/scratch.ts';
import { until } from '../../support/until.ts';
import { VsCode } from '../../support/vscode.ts';
import { watchedGo } from './watched-go.ts';

describe('the walkthrough', () => {
  let editor: VsCode;
  afterEach(() => editor.close());

  it('leads to the first breakpoint, past an old Delve and a stopped build, in a path with spaces and accents', async () => {
    const go = watchedGo();
    const GOBIN = scratch({ dlv: '#!/bin/sh\necho Version: 1.20.0\n' });
    chmodSync(path.join(GOBIN, 'dlv'), 0o755);
    const env = { GOBIN, PATH: '${env:GOBIN}:${env:PATH}' };
    const provider = writeFiles(copyOf(sdkProvider, 'mon fournisseur préféré'), {
      '.vscode/launch.json': JSON.stringify({
        configurations: [
          { type: 'terraform-provider', request: 'launch', name: 'Mine', env, buildFlags: ['-tags=mine'] },
        ],
      }),
    });
    editor = await VsCode.open(provider, { settings: { 'terradelve.debug.goPath': go.program }, env: { GOBIN } });
    const { page } = editor;
    const step = (id: string) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const ticked = (count: number) =>
      until(`${count} ticks`, async () => (await page.locator('.getting-started-step .complete').count()) === count);
    async function press(id: string, name: string) {
      await step(id).locator('.step-title').click();
      await step(id).getByRole('button', { name }).click();
    }

    await editor.openFile(
      'internal/provider/provider.go',
      lineOf(path.join(provider, 'internal/provider/provider.go'), 'd.Get('),
    );
    await editor.command('View: New Editor Group to the Right');
    await editor.command('Welcome: Open Walkthrough');
    await editor.pick('Debug a Terraform Provider');
    await step('build').waitFor();
    await ticked(0);

    await press('build', 'Build Provider');
    await ticked(1);
    assert.match(go.calls(), /^\d+ build .*-tags=mine /m);

    await page.locator('.tab', { hasText: 'provider.go' }).click();
    await page.keyboard.press('F9');
    await ticked(2);

    await press('start', 'Debug Provider');
    await editor.waitForText('.notifications-toasts', /too new for Delve 1\.20/);
    const before = go.calls().length;
    go.hold();
    await page.getByRole('button', { name: 'Install Delve' }).click();
    await editor.waitForText('.statusbar', /Provider: building/);
    const [, pid] = await until('the build', () => /^(\d+) build/m.exec(go.calls().slice(before)));
    await editor.command('Terradelve: Stop');
    await untilGone([{ pid: Number(pid) }]);
    await until('the end of the session', async () => !/Provider:/.test(await editor.text('.statusbar')));
    // VS Code keeps a finished progress message up for a moment.
    await until('no progress', async () => !/Installing Delve/.test(await editor.text('.notifications-toasts')));
    assert.equal(await editor.text('.notifications-toasts, .monaco-dialog-box'), '');
    go.release();

    await press('start', 'Debug Provider');
    await editor.waitForText('.statusbar', /Provider: ready/);
    await ticked(3);
    await press('plan', 'Run Plan');
    await editor.waitForText('.statusbar', /Provider: paused/);
    await ticked(4);
    await editor.screenshot('walkthrough');
  });
});
