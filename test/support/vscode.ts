import path from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';
import which from 'which';
import { startCodeServer, stopCodeServer, type CodeServer } from '../../scripts/code-server.ts';
import { projectRoot } from '../../scripts/toolchain.ts';
import { scratch, writeFiles } from './scratch.ts';
import { until } from './until.ts';

interface Options {
  settings?: Record<string, unknown>;
  env?: NodeJS.ProcessEnv;
  /** Manifests of stand-ins for other extensions, each with a `name` and `contributes`. */
  standIns?: { name: string; contributes: object }[];
}

const quietSettings = {
  'security.workspace.trust.enabled': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'telemetry.telemetryLevel': 'off',
  'editor.minimap.enabled': false,
  'debug.toolBarLocation': 'docked',
  'git.openRepositoryInParentFolders': 'never',
  // Keeps the terminal's text in the DOM.
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.stickyScroll.enabled': false,
};

const plain = (text: string) => text.replaceAll('\u00a0', ' ');

/** Real VS Code (code-server in Chromium) with the packaged .vsix installed. */
export class VsCode {
  private constructor(
    readonly page: Page,
    private readonly browser: Browser,
    private readonly server: CodeServer,
  ) {}

  /** Opens a folder, or a .code-workspace file. */
  static async open(folder: string, { settings, env, standIns = [] }: Options = {}) {
    const json = JSON.stringify({ ...quietSettings, ...settings });
    // A server takes the paths of programs from the machine's settings alone.
    const home = scratch({ 'data/User/settings.json': json, 'data/Machine/settings.json': json });
    for (const standIn of standIns) {
      const manifest = { publisher: 'stand-in', version: '1.0.0', engines: { vscode: '*' }, ...standIn };
      writeFiles(home, { [`extensions/stand-in.${standIn.name}-1.0.0/package.json`]: JSON.stringify(manifest) });
    }
    const executablePath =
      which.sync('chromium', { nothrow: true }) ?? which.sync('chromium-browser', { nothrow: true });
    if (!executablePath)
      throw new Error('Chromium is not on PATH: install it (on Debian, `apt-get install chromium`).');
    const [server, browser] = await Promise.all([
      startCodeServer(home, 'test', { SHELL: which.sync('bash'), ...env }),
      chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] }),
    ]);
    const page = await browser.newPage({
      viewport: { width: 1400, height: 860 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const editor = new VsCode(page, browser, server);
    try {
      page.setDefaultTimeout(120_000);
      await page.request.post(`${server.address}login`, { form: { password: 'test' }, maxRedirects: 0 });
      const kind = folder.endsWith('.code-workspace') ? 'workspace' : 'folder';
      await page.goto(`${server.address}?${kind}=${encodeURIComponent(folder)}`);
      await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    } catch (error) {
      await editor.close();
      throw error;
    }
    return editor;
  }

  /** Chooses the row with this text in the open quick pick. */
  async pick(text: string | RegExp) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
  }

  /** Types into Quick Open until a row with this text shows: commands appear only once their extension has loaded. */
  private async quickOpen(typed: string, row: string) {
    await until(`"${row}" in Quick Open`, async () => {
      await this.page.keyboard.press('F1');
      try {
        await this.page.locator('.quick-input-box input').fill(typed, { timeout: 3000 });
        await this.page
          .locator('.quick-input-list .monaco-list-row', { hasText: row })
          .first()
          .click({ timeout: 3000 });
        return true;
      } catch {
        await this.page.keyboard.press('Escape'); // Something may have taken the focus.
      }
    });
  }

  /** Runs a palette command by its title, such as "Terradelve: Run Plan". */
  async command(title: string) {
    await this.quickOpen(`>${title}`, title);
  }

  /** Opens a file of the workspace, with the cursor at a line and column if given. */
  async openFile(relativePath: string, line?: number, column = 1) {
    const name = path.basename(relativePath);
    await this.quickOpen(line ? `${relativePath}:${line}:${column}` : relativePath, name);
    await this.page
      .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${encodeURIComponent(name)}"]`)
      .waitFor();
  }

  /** The text of all that matches a selector. */
  async text(selector: string) {
    return plain((await this.page.locator(selector).allInnerTexts()).join('\n'));
  }

  async waitForText(selector: string, pattern: RegExp) {
    let seen = '';
    await until(String(pattern), async () => pattern.test((seen = await this.text(selector)))).catch(async (error) => {
      await this.screenshot('failure');
      throw new Error(`${error.message} in ${selector}, which shows:\n${seen}`);
    });
    return seen;
  }

  async typeInTerminal(line: string) {
    await this.page.locator('.terminal-wrapper.active .xterm-screen').click();
    await this.page.keyboard.type(line);
    await this.page.keyboard.press('Enter');
  }

  waitForTerminal(pattern: RegExp) {
    return this.waitForText('.terminal-wrapper.active .xterm-rows', pattern);
  }

  /** Widens the side bar, and opens or closes these of its sections. */
  async arrangeSideBar(...sections: string[]) {
    const { x, width } = (await this.page.locator('.part.sidebar').boundingBox())!;
    await this.page.mouse.move(x + width, 300);
    await this.page.mouse.down();
    await this.page.mouse.move(620, 300, { steps: 4 });
    await this.page.mouse.up();
    for (const name of sections)
      await this.page.locator('.part.sidebar .pane-header .title', { hasText: name }).click();
  }

  /** Saves test-output/NAME.png. */
  async screenshot(name: string) {
    await this.page.screenshot({ path: path.join(projectRoot, 'test-output', `${name}.png`) });
  }

  async close() {
    await this.browser.close();
    await stopCodeServer(this.server);
  }
}
