import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { copyOf, edit, frameworkProvider, lineOf, sdkProvider } from '../../support/providers.ts';
import { scratch } from '../../support/scratch.ts';
import { until } from '../../support/until.ts';
import { VsCode } from '../../support/vscode.ts';

const status = '.statusbar';
const notifications = '.notifications-toasts';

describe('debugging in VS Code', () => {
  let editor: VsCode;
  afterEach(() => editor.close());

  it('goes from F5 to a breakpoint, the placeholder and the panic', async () => {
    const provider = copyOf(sdkProvider);
    // A profile that drops our launcher from PATH.
    const HOME = scratch({ '.bashrc': `PS1='$ '; export PATH='${process.env.PATH}'\n` });
    const GOPATH = (await execa('go', ['env', 'GOPATH'])).stdout;
    editor = await VsCode.open(provider, { env: { HOME, GOPATH } });
    await editor.openFile('main.go');
    await editor.page.locator('.codelens-decoration').waitFor();
    await editor.screenshot('provider');
    const file = 'internal/provider/resource_dashboard.go';
    await editor.openFile(file, lineOf(path.join(provider, file), 'var dashboard'));
    await editor.page.keyboard.press('F9');
    await editor.page.keyboard.press('F5');
    await editor.waitForText(status, /Provider: ready/);
    await editor.screenshot('ready');
    await editor.typeInTerminal('type terraform');
    await editor.waitForTerminal(/terraform is [^]*terradelve-bin/);
    await editor.typeInTerminal('clear');
    await editor.typeInTerminal('terraform plan');

    await editor.waitForText('.debug-variables', /text =\s*[^\n]*74D93920-ED26-11E3-AC10-0800200C9A66/);
    await editor.waitForText(status, /Provider: paused/);
    await editor.arrangeSideBar('Watch', 'Breakpoints');
    await editor.page.locator('.debug-variables .monaco-list-row', { hasText: /^Terraform/ }).click();
    await editor.screenshot('breakpoint');

    await editor.command('Debug: Continue');
    await editor.waitForText('.exception-widget', /invalid character/);
    await editor.waitForText(status, new RegExp(`Ln ${lineOf(path.join(provider, file), 'panic(err)')},`));
    await editor.screenshot('panic');
    await editor.command('Debug: Continue');
    await editor.waitForTerminal(/provider\s+crashed/);

    edit(path.join(provider, file), 'panic(err)', 'return text');
    await editor.command('Remove All Breakpoints');
    await editor.command('Debug: Restart');
    await editor.command('Terradelve: Run Apply');
    await editor.waitForTerminal(/Enter a value/);

    // Stop leaves a busy terminal open, and takes the variable out once it is idle.
    await editor.command('Terradelve: Stop');
    await until('the end of the session', async () => !/Provider:/.test(await editor.text(status)));
    await editor.typeInTerminal('no');
    await editor.waitForTerminal(/unset TF_REATTACH_PROVIDERS/);
  });

  it('asks once between several providers, and has a command for each step', async () => {
    const examples = scratch();
    for (const provider of [sdkProvider, frameworkProvider])
      cpSync(provider, path.join(examples, path.basename(provider)), { recursive: true });
    const main = path.join(examples, 'framework-provider', 'main.go');
    const goExtension = { name: 'go', contributes: { debuggers: [{ type: 'go', label: 'Go', languages: ['go'] }] } };
    editor = await VsCode.open(examples, { standIns: [goExtension] });

    edit(main, 'provider.New', 'provider.Old');
    await editor.command('Terradelve: Build Provider for Debugging');
    await editor.pick('framework-provider');
    await editor.waitForText('.markers-panel', /undefined: provider\.Old/);

    edit(main, 'provider.Old', 'provider.Older');
    await editor.command('Terradelve: Debug Provider');
    await editor.waitForText('.repl', /undefined: provider\.Older/);
    await until('the end of the session', async () => !/Provider:/.test(await editor.text('.statusbar')));
    assert.equal(await editor.text('.monaco-dialog-box'), '');

    edit(main, 'provider.Older', 'provider.New');
    await editor.command('Terradelve: Run Plan');
    await editor.waitForTerminal(/2 to add/);

    await editor.command('Terradelve: Copy TF_REATTACH_PROVIDERS');
    await editor.pick('fish');
    const script = await until('the clipboard', () => editor.page.evaluate('navigator.clipboard.readText()'));
    const outside = await execa('fish', ['--no-config', '-c', `${script}terraform plan`], {
      cwd: path.join(examples, 'framework-provider', 'config'),
    });
    assert.match(outside.stdout, /2 to add/);

    await editor.command('Terradelve: Stop');
    await editor.page.locator('.terminal-wrapper.active').waitFor({ state: 'hidden' });

    await editor.openFile('sdk-provider/main.go');
    await editor.page.locator('.codelens-decoration a', { hasText: 'Debug provider' }).click();
    await editor.waitForTerminal(/sdk-provider\/config/);
  });

  it('offers a terminal for a provider that was started by hand', async () => {
    const folder = copyOf(frameworkProvider);
    await execa('go', ['build', '-o', 'notes'], { cwd: folder });
    editor = await VsCode.open(folder);
    await editor.openFile('main.go');
    await editor.page.locator('.codelens-decoration').waitFor();
    await editor.command('Terminal: Create New Terminal');
    await editor.waitForTerminal(/[$#] /);
    await editor.typeInTerminal('./notes -debug');
    await editor.page.locator(notifications).getByRole('button', { name: 'Open a Terminal for It' }).click();
    await until('the new terminal', async () => !/Provider started/.test(await editor.waitForTerminal(/[$#] /)));
    await editor.typeInTerminal('terraform -chdir=config plan');
    await editor.waitForTerminal(/2 to add/);
  });

  it('checks in Restricted Mode, but builds only once it is trusted', async () => {
    const settings = { 'security.workspace.trust.enabled': true, 'security.workspace.trust.startupPrompt': 'never' };
    const folder = copyOf(sdkProvider);
    edit(path.join(folder, 'config', 'latency.json.tftpl'), '{', '{,');
    editor = await VsCode.open(folder, { settings });
    await editor.openFile('config/latency.json.tftpl');
    await editor.page.locator('.squiggly-error').waitFor();
    for (const title of ['Build Provider for Debugging', 'Debug Provider']) {
      await editor.command('Notifications: Clear All Notifications');
      await editor.command(`Terradelve: ${title}`);
      await editor.waitForText(notifications, /needs a trusted workspace/);
    }

    await editor.page.locator(notifications).getByRole('button', { name: 'Manage Workspace Trust' }).click();
    await editor.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b(?! Parent)/ })
      .first()
      .click();
    await until('trust', async () => !/Restricted Mode/.test(await editor.text(status)));
    await editor.command('Terradelve: Build Provider for Debugging');
    await editor.waitForText(status, /The provider is built/);
  });
});
