import path from 'node:path';
import { execaSync } from 'execa';
import which from 'which';
import { copyOf, frameworkProvider } from '../../support/providers.ts';
import { scratch } from '../../support/scratch.ts';
import { until } from '../../support/until.ts';
import { VsCode } from '../../support/vscode.ts';

describe('the debug terminal, after a profile that rewrites PATH', () => {
  const { PATH } = process.env;
  const provider = copyOf(frameworkProvider, "l'été dernier");
  const HOME = scratch({
    '.bashrc': `export PATH='${PATH}'; PS1='bash> '\n`,
    '.zshrc': `export PATH='${PATH}'; PS1='zsh> '\n`,
    '.config/fish/config.fish': `set -gx PATH (string split : '${PATH}'); function fish_prompt; printf 'fish> '; end\n`,
    '.config/powershell/profile.ps1': `$env:PATH = '${PATH}'; function prompt { 'pwsh> ' }\n`,
  });
  const shells = ['bash', 'zsh', 'fish', 'pwsh'];
  let editor: VsCode;

  before(async () => {
    const profiles = Object.fromEntries(shells.map((name) => [name, { path: which.sync(name) }]));
    editor = await VsCode.open(provider, {
      env: { HOME, XDG_CONFIG_HOME: path.join(HOME, '.config'), GOPATH: execaSync('go', ['env', 'GOPATH']).stdout },
      settings: { 'terminal.integrated.profiles.linux': profiles, 'terminal.integrated.profiles.osx': profiles },
    });
    await editor.command('Terradelve: Open Debug Terminal');
    await editor.waitForTerminal(/bash> /);
  });
  after(() => editor?.close());

  async function makeDefault(shell: string) {
    await editor.command('Terminal: Select Default Profile');
    await editor.pick(new RegExp(`^\\s*${shell}`));
    await until(`new terminals to run ${shell}`, async () => {
      await editor.command('Terminal: Kill All Terminals');
      await editor.command('Terradelve: Open Debug Terminal');
      return (await editor.waitForTerminal(/\w> /)).includes(`${shell}> `);
    });
    await editor.command('Terminal: Kill All Terminals');
  }

  for (const shell of shells) {
    it(`reaches the provider from ${shell}`, async () => {
      await makeDefault(shell);
      // This opens the terminal, so the command is there before the shell has started.
      await editor.command('Terradelve: Run Plan');
      await editor.waitForTerminal(new RegExp(`2 to add[^]*${shell}> `));
      await editor.typeInTerminal('clear; which terraform');
      await editor.waitForTerminal(/terradelve-bin/);
    });
  }
});
