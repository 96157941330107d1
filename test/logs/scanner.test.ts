import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseProblem } from '../../src/logs/problem.ts';
import { maxLineBytes, Scanner } from '../../src/logs/read/scanner.ts';
import { explained } from './explained.ts';

function scanned(chunks: Buffer[]) {
  const seen = [];
  const sink = { busy: false, accept: (text, number) => (seen.push([number, text]), (sink.busy = text.endsWith('…'))) };
  const scanner = new Scanner([['HIT', 2]], sink);
  for (const chunk of chunks) scanner.write(chunk);
  scanner.end();
  return seen;
}

describe('the log scanner', () => {
  it('gives the lines around each trigger, with their numbers, wherever the chunks end', () => {
    const lines = fc.array(fc.constantFrom('', 'é', 'plain', 'a HIT', 'HIT…', 'more…'), {
      minLength: 2,
      maxLength: 30,
    });
    fc.assert(
      fc.property(lines, fc.integer({ min: 1, max: 40 }), (texts, size) => {
        const bytes = Buffer.from(texts.join('\n'));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
          bytes.subarray(index * size, (index + 1) * size),
        );
        let busy = false;
        const expected = texts.flatMap((text, index) => {
          if (!busy && !texts.slice(index, index + 3).some((next) => next.includes('HIT'))) return [];
          busy = text.endsWith('…');
          return [[index + 1, text]];
        });
        assert.deepEqual(scanned(chunks), expected);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it('cuts a huge line and goes on', () => {
    const seen = scanned([Buffer.from('HIT'), Buffer.alloc(3 * maxLineBytes, 'x'), Buffer.from('\n1\n2\n3\nHIT')]);
    assert.deepEqual(
      seen.map(([number, text]) => [number, text.length]),
      [
        [1, maxLineBytes],
        [3, 1],
        [4, 1],
        [5, 3],
      ],
    );
  });

  it('survives JSON records with any values in their fields', async () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom({ toString: 1 }, 'a.b', 'Error: already exists'),
    );
    const diagnostic = fc.record({
      severity: fc.constant('error'),
      summary: odd,
      detail: odd,
      address: odd,
      range: odd,
    });
    const record = fc.record({
      '@message': fc.constant('Error: x'),
      '@level': odd,
      '@module': odd,
      diagnostic: fc.oneof(diagnostic, odd),
    });
    await fc.assert(
      fc.asyncProperty(record, async (fields) => {
        for (const { kind } of await explained(JSON.stringify(fields), '/')) assert.equal(kind, 'already-exists');
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  it('survives any mix of the pieces of real messages', async () => {
    const piece = fc.constantFrom(
      ...[
        '\n',
        '\n',
        '│ ',
        'Error: ',
        'panic: x',
        'goroutine 1 [running]:',
        'a.b(0x1)',
        '\t/a/b.go:1 +0x1',
        '  with ',
        'module.m',
        'a.b',
        '["k"]',
        ', ',
        '"',
      ],
      ...[
        'Plugin did not respond',
        'already exists',
        '{"@message":',
        '}',
        ' - .a: was null, but now ',
        'When expanding the plan for ',
        ' to include new values provider "p" produced an invalid new value for ',
      ],
      ...[
        'Provider "p" produced an invalid plan for ',
        ', but we are tolerating it SDK.',
        'Provider "p" planned an invalid value for ',
        ': Destroying...',
      ],
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 25, size: 'max' }), async (pieces) => {
        const log = pieces.join('');
        for (const { line } of await explained(log, '/')) assert.ok(line >= 1 && line <= log.split('\n').length);
      }),
      { seed: 6, numRuns: 400 },
    );
  });
});

describe("a problem's text", () => {
  it('gives the path and both values', () => {
    const { path, was, now } = parseProblem(
      '.rule[0].tags["a: b"]: was cty.NullVal(cty.Map(cty.String)), but now cty.MapVal(map[string]cty.Value{"k":cty.ListVal([]cty.Value{cty.StringVal("})"), cty.NumberIntVal(1), cty.True})})',
    );
    assert.deepEqual([path, was, now], [['rule', '0', 'tags', 'a: b'], 'null', '{"k":["})", 1, true]}']);
    assert.equal(
      parseProblem(
        '.a: was null, but now cty.ObjectVal(map[string]cty.Value{"a":cty.NullVal(cty.String), "b":cty.ListValEmpty(cty.String)})',
      ).now,
      '{"a":null, "b":[]}',
    );
  });
});
