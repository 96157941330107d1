import assert from 'node:assert/strict';
import fc from 'fast-check';
import { terraformValue } from '../../support/evaluate.ts';
import { joined } from '../../support/generate.ts';
import { applyFix, findingsIn, policy } from '../../support/rule-cases.ts';

const VARIABLES = { a: 'type = bool', b: 'type = bool', xs: 'type = list(string)', ns: 'type = list(number)' };

/** Every combination of values that the checker answers for. */
const VALUES = [true, false].flatMap((a) =>
  [true, false].flatMap((b) =>
    [1, 2, 3].flatMap((length) =>
      [1, 2, 3].map((count) => ({ a, b, xs: ['p', 'q', 'r'].slice(0, length), ns: [4, 5, 6].slice(0, count) })),
    ),
  ),
);

const mostly = (right: string[], wrong: string[]) =>
  fc.oneof({ arbitrary: fc.constantFrom(...right), weight: 7 }, { arbitrary: fc.constantFrom(...wrong), weight: 1 });
const comma = mostly([', ', ',\n'], [' ', ',,']);
const condition = fc.constantFrom('a', 'b', '!a', 'a && b', 'a || b', 'length(xs) > 1');

const { container } = fc.letrec<Record<string, string>>((tie) => {
  const items = (key: string) => {
    const item = joined(key, tie('value'));
    const loop = fc
      .constantFrom('xs', 'ns')
      .chain((list) =>
        joined(
          `%{ for i, x in ${list} ~}\n`,
          item,
          mostly(
            [`%{ if i < length(${list}) - 1 },%{ endif }`, `\${i + 1 == length(${list}) ? "" : ","}`],
            [',', '', '%{ if i > 0 },%{ endif }', '%{ if i < length(xs) - 1 },%{ endif }'],
          ),
          '\n%{ endfor }',
        ),
      );
    return fc.oneof(
      item,
      loop,
      joined(item, comma, loop),
      joined(item, '%{ if ', condition, ' }', comma, item, '%{ endif }'),
      joined('%{ if ', condition, ' }', item, mostly([',%{ endif }'], ['%{ endif },', '%{ endif } ']), item),
      joined('%{ if ', condition, ' }', item, '%{ else }', mostly([`${key}0`], ['', `${key}0,`]), '%{ endif }'),
    );
  };
  return {
    value: fc.oneof(
      { maxDepth: 1 },
      mostly(
        ['"s"', 'null', '${a}', '"${xs[0]}"', '${jsonencode(xs)}', '[${join(",", ns)}]'],
        ["'s'", 'True', '01', '"${jsonencode(xs)}"', '"\\d"'],
      ),
      tie('container'),
    ),
    container: fc.oneof(
      joined('[{}, ', items(''), mostly([']'], [',]', '}'])),
      joined('{', items('"k": '), mostly(['}'], ['', '}}'])),
    ),
  };
});

function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** For each template, whether each of its renderings by Terraform is JSON. */
async function verdicts(templates: string[]): Promise<boolean[][]> {
  const rendered = await terraformValue({
    ...Object.fromEntries(templates.map((template, i) => [`${i}.tftpl`, `${template}\n`])),
    'main.tf': `locals { all = [for i in range(${templates.length}) : [for values in ${JSON.stringify(VALUES)} : templatefile("\${i}.tftpl", values)]] }\n`,
  });
  return rendered.map((texts: string[]) => texts.map(isJson));
}

const faultsIn = (template: string) =>
  findingsIn(policy(template, VARIABLES)).filter(({ rule }) => rule !== 'json-duplicate-key');

describe("the JSON checker, beside Terraform's rendering", () => {
  const templates = fc.sample(container, { seed: Number(process.env.SEED ?? 11), numRuns: 300 });

  it('reports a template exactly when some rendering is not JSON, and an error only when none is', async () => {
    const all = await verdicts(templates);
    templates.forEach((template, i) => {
      const faults = faultsIn(template);
      assert.equal(faults.length > 0, all[i].includes(false), template);
      if (faults.some(({ severity }) => severity === 'error')) assert.ok(!all[i].includes(true), template);
    });
    const sound = all.filter((results) => !results.includes(false)).length;
    assert.ok(sound > 50 && sound < 250, `${sound} are sound`);
  });

  it('offers fixes that break no rendering, and mostly mend all', async () => {
    const fixable = templates.flatMap((before) => {
      const faults = faultsIn(before);
      const fix = faults.length === 1 ? faults[0].fixes?.[0] : undefined;
      return fix ? { before, after: applyFix(policy(before, VARIABLES), fix)['p.tftpl'] as string } : [];
    });
    assert.ok(fixable.length > 20);
    const all = await verdicts(fixable.flatMap(({ before, after }) => [before, after]));
    const mended = fixable.filter(({ before, after }, i) => {
      assert.ok(
        all[2 * i].every((was, run) => !was || all[2 * i + 1][run]),
        `${before}\nbecame\n${after}`,
      );
      return !all[2 * i + 1].includes(false);
    });
    // One fault can hide another.
    assert.ok(mended.length > 0.9 * fixable.length);
  });
});
