import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isValidHcl } from '../../src/hcl/hcl2json.ts';
import { parseFile } from '../../src/hcl/parse.ts';
import { joined } from '../support/generate.ts';

const name = fc.constantFrom('a', 'b-c', '_d', 'é', 'in', 'if', 'x1');
const gap = fc.constantFrom('', ' ', '\n', ' # c\n', '/* c */', '\r\n');
const several = (item: fc.Arbitrary<string>, separator = '') =>
  fc.array(item, { maxLength: 3 }).map((items) => items.join(separator));

const { body } = fc.letrec<Record<string, string>>((tie) => {
  const inner = tie('expression');
  const nested = (...options: fc.Arbitrary<string>[]) => fc.oneof({ maxDepth: 3, depthIdentifier: 'hcl' }, ...options);
  return {
    template: several(
      nested(
        fc.constantFrom('x', ' ', '$', '%', '$${', '%%{', '\\n', '\\"', '\\u00e9', '🚀', '}'),
        joined(fc.constantFrom('${', '${~'), gap, inner, gap, fc.constantFrom('}', '~}')),
        joined('%{ if ', inner, ' }', tie('template'), fc.constantFrom('', '%{~ else ~}'), '%{ endif }'),
        joined('%{ for ', name, ' in ', inner, ' }', tie('template'), '%{ endfor }'),
      ),
    ),
    expression: nested(
      fc.oneof(name, fc.constantFrom('1', '1.5', '1e3', '2E-1', '007', 'true', 'null')),
      joined('"', tie('template'), '"'),
      joined('(<<', fc.constantFrom('', '-'), 'EOT\n', tie('template'), '\n  EOT\n)'),
      joined(inner, fc.constantFrom(' + ', ' - ', '*', ' / ', ' % ', ' == ', '<=', ' && ', '||'), inner),
      joined(fc.constantFrom('-', '!'), inner),
      joined(inner, ' ? ', inner, ' : ', inner),
      joined(name, several(fc.oneof(fc.constantFrom('.a', '.0', '.*', '[*]'), joined('[', gap, inner, ']')))),
      joined(
        fc.constantFrom('f', 'provider::p::f'),
        '(',
        gap,
        several(inner, ','),
        fc.constantFrom('', ',', '...'),
        gap,
        ')',
      ),
      joined('[', gap, several(joined(inner, gap), ','), ']'),
      joined(
        '{',
        gap,
        several(
          joined(
            fc.oneof(name, joined('(', inner, ')')),
            fc.constantFrom(' = ', ': '),
            inner,
            fc.constantFrom(',', '\n', ',\n'),
          ),
        ),
        '}',
      ),
      joined('[for ', name, ' in ', inner, gap, ' : ', inner, fc.constantFrom('', ' if a'), ']'),
      joined('{', gap, 'for k, v in ', inner, ' : ', inner, ' => ', inner, fc.constantFrom('', ' ...'), gap, '}'),
    ),
    body: several(
      nested(
        joined(name, ' = ', inner, '\n'),
        joined(name, fc.constantFrom('', ' "l"', ' l "m"'), ' {\n', tie('body'), '}\n'),
        joined(name, ' { ', name, ' = ', inner, ' }\n'),
      ),
    ),
  };
});

/** A file, often with one character dropped or added. */
const file = fc
  .tuple(body, fc.nat(), fc.constantFrom(0, 0, 1), fc.constantFrom('', '', '', ...'"{}[](),.=:\n\\$'))
  .map(([text, at, dropped, added]) => {
    const characters = [...text];
    characters.splice(at % (characters.length + 1), dropped, added);
    return characters.join('');
  });

describe("the HCL parser, beside HashiCorp's", () => {
  it('accepts and rejects the same files', async () => {
    const verdicts = { true: 0, false: 0 };
    for (const text of fc.sample(file, { seed: 3, numRuns: Number(process.env.RUNS ?? 1500) })) {
      const isValid = await isValidHcl(text);
      verdicts[`${isValid}`]++;
      assert.equal(!parseFile(text).errors.length, isValid, JSON.stringify(text));
    }
    assert.ok(verdicts.true > 300 && verdicts.false > 300, JSON.stringify(verdicts));
  });
});
