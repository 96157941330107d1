import assert from 'node:assert/strict';
import { execa } from 'execa';
import fc from 'fast-check';
import { parseExpression } from '../../src/hcl/parse.ts';
import { convert } from '../../src/module/convert.ts';
import { decimal } from '../../src/module/decimal.ts';
import { typeFrom } from '../../src/module/types.ts';
import * as v from '../../src/module/value.ts';
import { scratch } from '../support/scratch.ts';

const type = (text: string) => typeFrom(parseExpression(text).expression);

function fromJson(json): v.Value {
  if (json === null) return v.NULL;
  if (Array.isArray(json)) return { kind: 'tuple', items: json.map(fromJson) };
  if (typeof json !== 'object') return v[typeof json === 'boolean' ? 'bool' : typeof json](json);
  return { kind: 'object', entries: new Map(Object.entries(json).map(([key, item]) => [key, fromJson(item)])) };
}

function toJson(value: v.Value) {
  if ('items' in value) return value.items.map(toJson);
  if ('entries' in value) return Object.fromEntries([...value.entries].map(([key, item]) => [key, toJson(item)]));
  return value.kind === 'string' ? v.textOf(value) : (value.value ?? null);
}

const primitive = fc.constantFrom(
  'a',
  '',
  '1',
  '0',
  '1.50',
  '1e3',
  ' 4',
  'true',
  'True',
  0,
  1,
  1.5,
  -2,
  1e21,
  true,
  false,
);
const key = fc.constantFrom('a', 'b', 'c');
const anything = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    primitive,
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(key, tie('value')),
  ),
})).value;

/** A type, and values that mostly have its shape. */
function typed(depth: number) {
  const leaf = fc
    .constantFrom('string', 'string', 'number', 'bool', 'any')
    .map((text) => ({ text, values: text === 'any' ? anything : primitive }));
  if (depth === 0) return leaf;
  const inner = typed(depth - 1);
  const mostly = (text, values) => ({ text, values: fc.oneof({ weight: 9, arbitrary: values }, anything) });
  return fc.oneof(
    leaf,
    inner.map((e) => mostly(`list(${e.text})`, fc.array(e.values, { maxLength: 3 }))),
    inner.map((e) => mostly(`map(${e.text})`, fc.dictionary(key, e.values))),
    fc.constantFrom('string', 'number').map((e) => mostly(`set(${e})`, fc.array(primitive, { maxLength: 3 }))),
    fc.tuple(inner, inner).map(([a, b]) => mostly(`tuple([${a.text}, ${b.text}])`, fc.tuple(a.values, b.values))),
    inner.map((a) =>
      mostly(
        `object({ a = ${a.text}, b = optional(string, "default") })`,
        fc.record({ a: a.values, b: fc.option(primitive), c: primitive }, { requiredKeys: [] }),
      ),
    ),
  );
}

describe('convert', () => {
  it('agrees with Terraform on generated values and types', async () => {
    const pairs = typed(2).chain(({ text, values }) => values.map((json) => ({ text, json })));
    // Terraform refuses an empty list(any) beside one of objects. We cannot tell it from an unknown one, and accept it.
    const isDecided = ({ text, json }) => !(text.includes('(any))') && /\[\]|\{\}/.test(JSON.stringify(json)));
    const cases = fc
      .sample(pairs.filter(isDecided), { seed: 4, numRuns: 600 })
      .map((pair, index) => ({ ...pair, name: `v${index}` }));
    const plan = async (chosen) => {
      const cwd = scratch({
        'main.tf': chosen
          .map(
            ({ name, text }) =>
              `variable "${name}" { type = ${text} }\noutput "${name}" { value = jsonencode(var.${name}) }\n`,
          )
          .join(''),
        'terraform.tfvars': chosen.map(({ name, json }) => `${name} = ${JSON.stringify(json)}\n`).join(''),
      });
      const { stdout } = await execa('terraform', ['plan', '-json', '-out=plan'], { cwd, reject: false });
      return { cwd, errors: stdout.split('\n').map((line) => JSON.parse(line).diagnostic?.detail ?? '') };
    };
    const refused = new Set((await plan(cases)).errors.map((detail) => /var\.(v\d+)/.exec(detail)?.[1]));
    const { cwd } = await plan(cases.filter(({ name }) => !refused.has(name)));
    const { outputs } = JSON.parse(
      (await execa('terraform', ['show', '-json', 'plan'], { cwd })).stdout,
    ).planned_values;

    assert.ok(refused.size > 100 && refused.size < 500);
    for (const { name, text, json } of cases) {
      const { value } = convert(fromJson(json), type(text), () => v.string('default'));
      const expected = refused.has(name) ? undefined : JSON.parse(outputs[name].value);
      assert.deepEqual(value && toJson(value), expected, `${JSON.stringify(json)} as ${text}`);
    }
  });

  it('gives the path to the part that does not fit', () => {
    const { mismatch } = convert(fromJson({ k: [{ a: 1 }, {}] }), type('map(list(object({ a = number })))'));
    assert.deepEqual([mismatch.path, mismatch.missing], [['k', 1], ['a']]);
  });

  it('refuses an unknown only when its type cannot fit', () => {
    const fits = (from, to) => !convert(v.unknown(type(from)), type(to)).mismatch;
    assert.ok(fits('any', 'list(string)') && fits('string', 'number') && fits('set(number)', 'list(string)'));
    assert.ok(fits('object({ a = string, b = bool })', 'object({ a = string, c = optional(bool) })'));
    assert.ok(!fits('string', 'list(string)') && !fits('list(string)', 'map(string)') && !fits('bool', 'number'));
    assert.ok(!fits('object({ b = bool })', 'object({ a = string })'));
  });

  it('writes numbers exactly', () => {
    const written = ['1.30', '007', '1e3', '1.5e-3', '0.0', '123456789012345678901234567890'];
    assert.deepEqual(written.map(decimal), ['1.3', '7', '1000', '0.0015', '0', written[5]]);
  });
});
