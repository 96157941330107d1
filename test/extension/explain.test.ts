import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import {
  apply,
  crash,
  exampleProvider,
  planJson,
  plannedChanges,
  providerConfig,
  requireDash,
  run,
} from '../logs/terraform.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { until } from '../support/until.ts';
import { VsCode } from '../support/vscode.ts';

const failing = `${requireDash}
resource "dash_team" "a" {
  label = "Payments"
}

locals {
  title = dash_team.a.label
}

resource "dash_folder" "b" {
  title = local.title
}
`;
const data = (name: string) => `resource "terraform_data" "${name}" {\n  input = "x"\n}\n`;

describe('explanations and renames in VS Code', () => {
  const folder = scratch();
  const inside = (name: string) => path.join(folder, name);
  const report = '.monaco-editor[data-uri$=".terradelve"] .view-lines';
  let editor: VsCode;
  let crashLog: string;

  before(async () => {
    cpSync(exampleProvider, inside('provider'), { recursive: true });
    writeFiles(folder, {
      'teams/teams.tf': failing,
      'live/live.tf': failing.replaceAll('"b"', '"c"'),
      'f2/f2.tf': data('old'),
      'f2/outputs.tf': 'output "id" {\n  value = terraform_data.old.id\n}\n',
      'hand/hand.tf': data('old'),
      'planned/planned.tf': data('old'),
    });
    for (const name of ['f2', 'hand', 'planned']) await apply('terraform', inside(name));
    for (const args of ['init -q', 'add hand/hand.tf', '-c user.name=t -c user.email=t@example.com commit -qm first']) {
      execaSync('git', args.split(' '), { cwd: folder });
    }
    writeFiles(folder, { 'planned/planned.tf': data('new'), 'hand/hand.tf': data('new') });
    writeFiles(folder, {
      'planned/plan.json': await planJson('terraform', inside('planned')),
      'apply.log': (
        await run('terraform', inside('teams'), ['apply', '-auto-approve', '-no-color'], { TF_LOG: 'warn' })
      ).all,
    });
    crashLog = (await crash('terraform', inside('provider/config'))).all;
    writeFiles(folder, { 'crash.txt': crashLog });
    editor = await VsCode.open(folder, {
      env: { TF_CLI_CONFIG_FILE: providerConfig() },
      settings: { 'terminal.integrated.stickyScroll.enabled': false },
    });
  });
  afterEach(() => editor.command('View: Close All Editors'));
  after(() => editor?.close());

  async function saved(file: string, pattern: RegExp) {
    await editor.command('File: Save All');
    await until(`${file} to be saved`, () => pattern.test(readFileSync(inside(file), 'utf8')));
  }

  it('explains a log file, with a report and findings on the log and on the culprit', async () => {
    await editor.openFile('apply.log');
    await editor.command('Terradelve: Explain Output');
    await editor.pick('This file');
    await editor.waitForText(report, /the fault\s+is\s+in\s+dash_team\.a/);
    await editor.command('Problems: Focus on Problems View');
    await editor.waitForText('.markers-panel', /apply\.log[^]*Terraform blames dash_folder\.b/);
    await editor.page
      .locator(`${report} .detected-link`, { hasText: 'teams/teams.tf' })
      .first()
      .click({ modifiers: ['Control'] });
    await editor.page.locator('.monaco-editor[data-uri$="teams.tf"] .squiggly-error').first().waitFor();
    await editor.screenshot('explain');
  });

  it('offers to explain a command that failed in the terminal, once, and links frames to the source', async () => {
    await editor.command('Terminal: Create New Terminal');
    await editor.page.locator('.terminal-command-decoration').first().waitFor();
    await editor.typeInTerminal('terraform -chdir=live apply -auto-approve');
    const offer = editor.page.locator('.statusbar-item', { hasText: 'Explain this failure' });
    await offer.click();
    await editor.waitForText(report, /made\s+from\s+dash_team\.a\.label[^]*live\/live\.tf/);
    await offer.waitFor({ state: 'hidden' });

    await editor.typeInTerminal('clear; grep -m1 resource_dashboard.go crash.txt');
    const frame = editor.page.locator('.terminal-wrapper.active .xterm-rows > div', { hasText: /\.go:\d+/ });
    const { x, y } = await frame.boundingBox();
    const source = editor.page.locator(
      '.monaco-editor.focused[data-uri$="/provider/internal/provider/resource_dashboard.go"]',
    );
    await until('the frame to open', async () => {
      await editor.page.mouse.move(x + 150, y + 5, { steps: 3 });
      await editor.page.keyboard.down('Control');
      await editor.page.mouse.click(x + 160, y + 5, { delay: 500 });
      await editor.page.keyboard.up('Control');
      return source.waitFor({ timeout: 5000 }).then(
        () => true,
        () => false,
      );
    });
  });

  it('renames with F2, and leaves nothing to add or destroy', async () => {
    await editor.openFile('f2/f2.tf', 1, 29);
    const box = editor.page.locator('.rename-box input');
    await until('the rename box', async () => {
      await editor.page.keyboard.press('F2');
      return box.waitFor({ timeout: 3000 }).then(
        () => true,
        () => false,
      );
    });
    await box.fill('main');
    await editor.page.keyboard.press('Enter');
    await editor.waitForText('.monaco-editor[data-uri$="f2.tf"] .view-lines', /moved \{/);
    await saved('f2/outputs.tf', /terraform_data\.main\.id/);
    await saved('f2/f2.tf', /moved/);
    assert.deepEqual(await plannedChanges('terraform', inside('f2')), []);
  });

  it('offers the moved block after a rename by hand', async () => {
    await editor.openFile('hand/hand.tf', 1, 29);
    await editor.page.locator('.monaco-editor[data-uri$="hand.tf"] .squiggly-warning').first().waitFor();
    await editor.page.keyboard.press('Control+.');
    await editor.waitForText('.action-widget', /Add a moved block from terraform_data\.old/);
    await editor.page.keyboard.press('Enter');
    await editor.waitForText('.monaco-editor[data-uri$="hand.tf"] .view-lines', /moved \{/);
    await saved('hand/hand.tf', /moved/);
    assert.deepEqual(await plannedChanges('terraform', inside('hand')), []);
  });

  it('finds the renames in a plan, and writes their blocks', async () => {
    await editor.openFile('planned/plan.json');
    await editor.command('Terradelve: Find Renames in a Plan');
    await editor.pick('This file');
    await editor.page.locator('.codelens-decoration a', { hasText: 'Add these blocks' }).click();
    await editor.waitForText('.monaco-editor[data-uri$="moved.tf"] .view-lines', /terraform_data\.new/);
    await saved('planned/moved.tf', /moved/);
    assert.deepEqual(await plannedChanges('terraform', inside('planned')), []);
  });

  it('explains a crash on the clipboard, and debugs it', async () => {
    await editor.page.evaluate((text) => navigator.clipboard.writeText(text), crashLog);
    await editor.command('Terradelve: Explain Output');
    await editor.pick('The clipboard');
    await editor.waitForText(report, /The dash provider crashed[^]*dash_folder\.team\.uid/);
    await editor.screenshot('explain-crash');
    await editor.page.locator('.codelens-decoration a', { hasText: 'Debug this crash' }).click();
    await editor.pick('provider/config');
    await editor.waitForText('.statusbar', /Provider: ready/);
    await editor.typeInTerminal('terraform plan');
    await editor.waitForText('.debug-variables', /74D93920/);
    await editor.waitForText('.debug-breakpoints', /resource_dashboard\.go/);
    await editor.command('Terradelve: Stop');
  });
});
