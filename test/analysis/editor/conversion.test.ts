import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { caller, cursorIn, variables } from './cursor.ts';

async function convert(files) {
  const { analyzer, at, document } = await cursorIn(files);
  const { edits, refusal } = analyzer.toJsonencode(...at) as any;
  return (
    refusal ??
    TextDocument.applyEdits(
      document,
      edits.map(({ range, text }) => ({ range, newText: text })),
    )
  );
}

describe('convert to jsonencode() at a cursor', () => {
  it("uses the types that a template's caller gives", async () => {
    const template = '‸[%{ for s in net.subnets }["${s.cidr}", ${s.public}, "${s.public}"],%{ endfor }]';
    assert.equal(
      await convert({ 'main.tf': caller, 't/a.json.tftpl': template }),
      '${jsonencode([for s in net.subnets : [s.cidr, s.public, tostring(s.public)]])}\n',
    );
  });

  it('converts a quoted string', async () => {
    const files = { 'variables.tf': variables, 'main.tf': 'locals { a = "[‸\\"${var.net.name}\\"]" }' };
    assert.equal(await convert(files), 'locals { a = jsonencode([var.net.name]) }');
  });

  it('refuses where the result would not work', async () => {
    const code = (text) => convert({ 'main.tf': text });
    assert.match(await code('variable "a" { default = "[‸1]" }'), /cannot call functions/);
    assert.match(await code('locals {\n a = "x\\\\ny"\n b = "[‸\\"${local.a}\\"]"\n}'), /escaped twice/);
    assert.match(
      await convert({ 'main.tf': 'locals { a = file("a.json") }', 'a.json': '‸[1]' }),
      /No call of templatefile/,
    );
    assert.match(await convert({ 'a.tfvars': 'a = "[‸1]"' }), /cannot call functions/);
  });
});
