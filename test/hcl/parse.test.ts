import assert from 'node:assert/strict';
import { parseExpression, parseFile, parseTemplate } from '../../src/hcl/parse.ts';
import { constantString, nodesAt, spanInText, walk } from '../../src/hcl/tree.ts';
import { freeVariables } from '../../src/hcl/variables.ts';

const outline = (body: any): any => [
  ...body.attributes.map((a: any) => `${a.name}:${a.value.kind}`),
  ...body.blocks.map((b: any) => [b.labels.at(-1)?.name ?? b.type, ...outline(b)]),
];

describe('the HCL parser', () => {
  it('binds operators by precedence, from the left', () => {
    const text = 'a || b && c == d - e - f * -g ? h : i';
    const spans: string[] = [];
    walk(
      parseExpression(text).expression,
      (node) => void (node.kind === 'binary' && spans.push(text.slice(node.start, node.end))),
    );
    assert.deepEqual(spans.slice(1), [
      'b && c == d - e - f * -g',
      'c == d - e - f * -g',
      'd - e - f * -g',
      'd - e',
      'f * -g',
    ]);
  });

  it('ends a legacy splat at the first bracket, and a full one at the end', () => {
    assert.equal(parseExpression('a.*.b[0]').expression.kind, 'index');
    assert.equal(parseExpression('a[*].b[0]').expression.kind, 'splat');
  });

  it('maps each character of a string back to its source', () => {
    for (const [text, name, written] of [
      ['a = "\\t$${é}\\u0058"\n', '', '\\u0058'],
      ['a = <<-E\n    🚀\n      X\n  E\n', '', 'X'],
      ['{"locals": {"a": "\\"\\n${b}\\"X"}}', 'x.tf.json', 'X'],
    ]) {
      const file = parseFile(text, name);
      const value: any = (file.blocks[0] ?? file).attributes[0].value;
      const piece = value.parts.find((part: any) => part.text?.includes('X'));
      const { start, end } = spanInText(piece, piece.text.indexOf('X'), piece.text.indexOf('X') + 1);
      assert.equal(text.slice(start, end), written);
    }
  });

  it('lists comments, but not what looks like one in a string', () => {
    const text = '# a\nx = "# no" /* b */ // c\n';
    assert.deepEqual(
      parseFile(text).comments.map(({ start, end }) => text.slice(start, end)),
      ['# a', '/* b */', '// c'],
    );
  });

  it('finds the names that no loop binds', () => {
    const { expression } = parseTemplate('%{ for k, v in v }${k}${[for x in v : x + y]}%{ endfor }${k}');
    assert.deepEqual(
      freeVariables(expression).map(({ name }) => name),
      ['v', 'y', 'k'],
    );
  });

  for (const broken of [
    'b = "open',
    'b = [1,',
    'b = {',
    'b = f(',
    'b = <<EOT',
    'b =',
    'b',
    'b = 1 +',
    'inner {',
    'b = "${',
    'b = ?',
  ]) {
    it(`keeps the other blocks when one holds ${broken}`, () => {
      const file = parseFile(
        `locals {\n  z = 0\n}\nresource "t" "broken" {\n  a = 1\n  ${broken}\n}\n\nresource "t" "next" {\n  c = 2\n}\n`,
      );
      const [before, damaged, after] = outline(file);
      assert.ok(file.errors.length);
      assert.deepEqual(
        [before, damaged.slice(0, 2), after],
        [
          ['locals', 'z:literal'],
          ['broken', 'a:literal'],
          ['next', 'c:literal'],
        ],
      );
    });
  }

  it('keeps the arguments after a broken one, and a half-typed reference', () => {
    const text = 'locals {\n  a = )\n  b = var.x.\n  c = 1\n}\n';
    const file = parseFile(text);
    assert.deepEqual(outline(file), [['locals', 'a:invalid', 'b:attribute', 'c:literal']]);
    assert.equal((nodesAt(file.blocks[0].attributes[1].value, text.indexOf('x.') + 2).at(-1) as any).name, '');
  });

  it("reads Terraform's JSON syntax into the same tree", () => {
    const json = {
      '//': 'note',
      variable: { v: { type: 'list(string)', default: '${x}' } },
      resource: [{ t: { r: { a: '${var.v}', lifecycle: {} } } }],
    };
    const file = parseFile(JSON.stringify(json), 'main.tf.json');
    assert.deepEqual(outline(file), [
      ['v', 'type:call', 'default:template'],
      ['r', 'a:template', ['lifecycle']],
    ]);
    assert.equal(constantString(file.blocks[0].attributes[1].value), '${x}');
    assert.equal(constantString(file.blocks[1].attributes[0].value), undefined);
  });

  it('refuses deep nesting of every kind, without overflowing the stack', () => {
    for (const unit of ['[', '(', '{a=', '-', '1+', 'a.', '"${', 'a?', 'f(']) {
      assert.ok(parseFile(`a = ${unit.repeat(100_000)}`).errors[0].tooDeep, unit);
    }
    assert.ok(parseFile('a {\n'.repeat(20_000)).errors.some((error) => error.tooDeep));
    assert.ok(parseTemplate('%{if a}'.repeat(20_000)).errors[0].tooDeep);
    assert.ok(parseFile('['.repeat(100_000), 'a.tf.json').errors[0].tooDeep);
  });
});
