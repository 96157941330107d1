import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { projectRoot } from '../../scripts/toolchain.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { until } from '../support/until.ts';
import { VsCode } from '../support/vscode.ts';

describe('a Jenkinsfile in VS Code', () => {
  let editor: VsCode;
  after(() => editor?.close());

  it('gets a squiggle on its list, a fix, and a hover that shows what Terraform receives', async () => {
    const folder = path.join(scratch(), 'pipeline');
    cpSync(path.join(projectRoot, 'examples', 'pipeline'), folder, { recursive: true });
    const saved = () => readFileSync(path.join(folder, 'Jenkinsfile'), 'utf8');
    editor = await VsCode.open(folder);
    const { page } = editor;

    await editor.openFile('Jenkinsfile', 12, 50);
    const squiggle = page.locator('.squiggly-error, .squiggly-warning');
    await squiggle.waitFor();
    await editor.command('Show or Focus Hover');
    await editor.waitForText('.monaco-hover', /Groovy prints a list.*Terraform receives: +\[a, b\].*list\(string\)/s);
    await editor.screenshot('jenkinsfile');
    await page.keyboard.press('Escape');

    await editor.command('Auto Fix');
    await squiggle.waitFor({ state: 'detached' });
    await page.keyboard.press('Control+s');
    await until('the fix on disk', async () => saved().includes('JsonOutput'));
    assert.match(saved(), /terraform plan -var='sources=\$\{groovy\.json\.JsonOutput\.toJson\(ids\)\}' """/);

    await editor.openFile('Jenkinsfile', 12, 50);
    await editor.command('Show or Focus Hover');
    await editor.waitForText('.monaco-hover', /It becomes: +\["a", "b"\]/);
    await editor.screenshot('jenkinsfile-fixed');
    await page.locator('.monaco-hover a[data-href*="main.tf"]').first().click();
    await editor.waitForText('.tab.active', /main\.tf/);
  });
});

describe('a script that is a template, in VS Code', () => {
  let editor: VsCode;
  after(() => editor?.close());

  it('is checked with its module closed, and again when a file of any name changes on disk', async () => {
    const folder = scratch({
      'main.tf': 'locals { a = templatefile("start.sh", jsondecode(file("names.txt"))) }\n',
      'names.txt': '{"other": 1}',
      'start.sh': 'echo ${name}\n',
    });
    editor = await VsCode.open(folder);
    await editor.openFile('start.sh');
    const squiggle = editor.page.locator('.squiggly-error, .squiggly-warning');
    await squiggle.waitFor();
    writeFiles(folder, { 'names.txt': '{"name": 1}' });
    await squiggle.waitFor({ state: 'detached' });
  });
});
