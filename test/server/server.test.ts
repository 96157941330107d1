import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { cliPath } from '../support/cli.ts';
import { LspClient, uriOf } from '../support/lsp.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const call = (names) =>
  `locals {\n  a = jsondecode(templatefile("\${path.module}/../t/ä b.json.tftpl", { ${names} }))\n}\n`;
const project = { 'app/main.tf': call('name = "x"'), 't/ä b.json.tftpl': '{"name": "${name}"}\n' };
const some = ({ diagnostics }) => diagnostics.length > 0;
const none = ({ diagnostics }) => diagnostics.length === 0;
const applied = (text, edit, file) =>
  TextDocument.applyEdits(TextDocument.create('', '', 0, text), edit.changes[uriOf(file)]);

describe('terradelve lsp', () => {
  let client: LspClient;
  let root: string;
  let main: string;
  let template: string;
  const ask = (method, file, line, character, more = {}) =>
    client.request<any>(method, { textDocument: { uri: uriOf(file) }, position: { line, character }, ...more });

  beforeEach(async () => {
    root = scratch(project);
    [main, template] = Object.keys(project).map((name) => path.join(root, name));
    client = await LspClient.start(process.execPath, [cliPath, 'lsp'], root);
  });
  afterEach(async () => {
    await client.stop();
    assert.deepEqual(client.log, []);
  });

  it("finds a template's caller, and checks and fixes its unsaved text", async () => {
    assert.deepEqual(await client.type(template, project['t/ä b.json.tftpl']), {
      uri: uriOf(template),
      version: 1,
      diagnostics: [],
    });
    const text = '{\r\n"😀": "${name}",\r\n}\r\n';
    const { version, diagnostics } = await client.type(template, text);
    assert.equal(version, 2);
    const range = { start: { line: 1, character: 15 }, end: { line: 1, character: 16 } };
    assert.deepEqual(
      diagnostics.map((d) => [d.range, d.source, d.severity]),
      [[range, 'Terradelve', 1]],
    );

    const [fix] = await ask('textDocument/codeAction', template, 0, 0, { range, context: { diagnostics: [] } });
    assert.equal(applied(text, fix.edit, template), '{\r\n"😀": "${name}"\r\n}\r\n');
  });

  it('updates a template when its caller is edited, and forgets unsaved text on close', async () => {
    await client.type(template, project['t/ä b.json.tftpl']);
    await client.type(main, call('name = ["x"]'));
    await client.until(template, some);
    await client.close(main);
    await client.until(template, none);
  });

  it('takes range edits', async () => {
    await client.type(template, '[1]');
    const at = { line: 0, character: 2 };
    await client.notify('textDocument/didChange', {
      textDocument: { uri: uriOf(template), version: 7 },
      contentChanges: [{ range: { start: at, end: at }, text: ',' }],
    });
    assert.equal((await client.until(template, some)).version, 7);
  });

  it('notices changes on disk without a watcher', async () => {
    await client.type(main, project['app/main.tf']);
    rmSync(template);
    assert.ok(some(await client.type(main, project['app/main.tf'])));
    writeFiles(root, project);
    assert.ok(none(await client.type(main, project['app/main.tf'])));
  });

  it('checks a file that has never been saved, and applies an unsaved project file', async () => {
    const added = path.join(root, 'app/new.tf');
    const [{ code }] = (await client.type(added, 'locals { b = jsondecode("[\\"a\\",]") }')).diagnostics;
    await client.type(path.join(root, '.terradelve.json'), JSON.stringify({ rules: { [code]: 'hint' } }));
    await client.until(added, ({ diagnostics }) => diagnostics[0]?.severity === 4);
  });

  it('sends a syntax error after the other findings', async () => {
    const first = await client.type(main, 'locals { b = jsondecode("[\\"a\\",]") }\nlocals { c = = }\n');
    assert.equal(first.diagnostics.length, 1);
    const { diagnostics } = await client.until(main, ({ diagnostics }) => diagnostics.length > 1);
    assert.equal(diagnostics[1].code, 'hcl-syntax');
  });

  it('answers the editor features', async () => {
    await client.type(template, project['t/ä b.json.tftpl']);
    assert.match((await ask('textDocument/hover', template, 0, 13)).contents.value, /name: string/);
    assert.equal((await ask('textDocument/definition', template, 0, 13))[0].uri, uriOf(main));
    assert.equal((await ask('textDocument/completion', template, 0, 13))[0].label, 'name');
    assert.equal((await ask('terradelve/preview', template, 0, 0)).text, '{"name": "x"}\n');
    assert.equal(await client.request('terradelve/hclToJson', { text: 'a = 1' }), '{\n  "a": 1\n}\n');
    await assert.rejects(client.request('terradelve/hclToJson', { text: 'a =' }), /Line 1/);
    await assert.rejects(client.request('terradelve/hclToJson', { text: '\n'.repeat(2e6) }), /million characters/);
  });

  it('checks, explains and fixes a value in a script, against unsaved declarations', async () => {
    const script = path.join(root, 'plan.sh');
    const text = 'terraform -chdir=app plan -var ids=["a","b"]\n';
    await client.type(main, 'variable "ids" { type = list(string) }\n');
    const [{ range }] = (await client.type(script, text)).diagnostics;
    const { contents } = await ask('textDocument/hover', script, 0, 32);
    assert.match(contents.value, /\[a,b\].*list\(string\).*main\.tf#L1/s);
    assert.equal((await ask('textDocument/definition', script, 0, 32))[0].uri, uriOf(main));
    const [fix] = await ask('textDocument/codeAction', script, 0, 0, { range, context: { diagnostics: [] } });
    assert.ok(none(await client.type(script, applied(text, fix.edit, script))));
    await client.type(main, 'variable "ids" { type = map(string) }\n');
    await client.until(script, some);
  });

  it('renames an output in its callers, and refuses a name that is taken', async () => {
    const outputs = 'output "id" { value = 1 }\noutput "other" { value = 2 }\n';
    const caller = 'module "m" { source = "../app" }\nlocals { a = module.m.id }\n';
    writeFiles(root, { 'app/main.tf': outputs, 'prod/main.tf': caller });
    await client.type(main, outputs);
    assert.equal((await ask('textDocument/prepareRename', main, 0, 9)).start.character, 8);
    const edit = await ask('textDocument/rename', main, 0, 9, { newName: 'key' });
    assert.equal(applied(caller, edit, path.join(root, 'prod/main.tf')), caller.replace('m.id', 'm.key'));
    await assert.rejects(ask('textDocument/rename', main, 0, 9, { newName: 'other' }), /other/);
  });

  it("renames a template's variable in a caller in another folder", async () => {
    await client.type(template, project['t/ä b.json.tftpl']);
    const edit = await ask('textDocument/rename', template, 0, 13, { newName: 'title' });
    assert.equal(applied(project['app/main.tf'], edit, main), call('title = "x"'));
  });

  it('offers a moved block after a rename by hand, until it is committed', async () => {
    const commit = () => {
      execaSync('git', ['add', '.'], { cwd: root });
      execaSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'a'], { cwd: root });
    };
    execaSync('git', ['init'], { cwd: root });
    writeFiles(root, { 'app/a.tf': '# é\n', 'app/main.tf': 'resource "terraform_data" "old" { input = 1 }\n' });
    commit();
    const renamed = readFileSync(main, 'utf8').replace('old', 'new');
    await client.type(main, renamed);
    assert.equal((await client.until(main, some)).diagnostics[0].code, 'missing-moved');
    writeFiles(root, { 'app/main.tf': renamed });
    commit();
    await client.notify('textDocument/didSave', { textDocument: { uri: uriOf(main) } });
    await client.until(main, none);
  });
});
