import assert from 'node:assert/strict';
import path from 'node:path';
import { caller, cursorIn } from './cursor.ts';

async function places(files) {
  const { analyzer, at, root } = await cursorIn(files);
  return (await analyzer.definitions(...at))
    .map(({ file, range: { start } }) => `${path.relative(root, file)}:${start.line + 1}:${start.character + 1}`)
    .sort();
}

describe('go to definition', () => {
  it("leads from a template's variable to each caller's key", async () => {
    const other = 'locals { a = templatefile("../t/a.json.tftpl", merge(var.x, { zones = [] })) }';
    const files = { 'main.tf': caller, 'other/main.tf': other, 't/a.json.tftpl': '${zo‸nes[0]}' };
    assert.deepEqual(await places(files), ['main.tf:19:5', 'other/main.tf:1:63']);
  });

  it("prefers a loop's own name", async () => {
    const template = '%{ for net in zones }${n‸et}%{ endfor }';
    assert.deepEqual(await places({ 'main.tf': caller, 't/a.json.tftpl': template }), ['t/a.json.tftpl:1:8']);
  });

  it('leads from a path to each file that it can name', async () => {
    const code =
      'resource "a" "b" {\n for_each = toset(["x", "y"])\n p = file("${path.module}/p‸/${each.key}.json")\n}';
    const files = { 'main.tf': code, 'p/x.json': '{}', 'p/y.json': '{}', 'p/z.json': '{}' };
    assert.deepEqual(await places(files), ['p/x.json:1:1', 'p/y.json:1:1']);
  });

  it('leads from a key to its first use in the template', async () => {
    const files = { 'main.tf': caller.replace('role ', 'ro‸le '), 't/a.json.tftpl': '😀\n😀 ${role} ${role}' };
    assert.deepEqual(await places(files), ['t/a.json.tftpl:2:6']);
  });
});
