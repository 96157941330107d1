import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { readPlan } from '../../src/refactor/plan/read.ts';
import { renderReview } from '../../src/refactor/plan/report.ts';
import { reviewPlan } from '../../src/refactor/plan/review.ts';
import { apply, planJson } from '../logs/terraform.ts';
import { terradelve } from '../support/cli.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const config = (suffix: string) => `
resource "terraform_data" "parent${suffix}" { input = { name = "p", list = [1, { a = "{\\"b\\": 1}" }] } }
resource "terraform_data" "child${suffix}" { input = terraform_data.parent${suffix}.id }
module "m${suffix}" {
  source = "./m"
  parent = terraform_data.parent${suffix}.id
}`;
const reviewed = (text: string) => renderReview(reviewPlan(readPlan(Buffer.from(text), 'plan.json')));

/** Every place in a JSON value, as its holder and key. */
const placesIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

describe('a damaged plan', () => {
  let plan: string;
  before(async () => {
    const inner = 'variable "parent" {}\nresource "terraform_data" "this" { triggers_replace = var.parent }';
    const folder = scratch({ 'main.tf': config(''), 'm/main.tf': inner });
    await apply('terraform', folder);
    writeFiles(folder, { 'main.tf': config('2') });
    plan = await planJson('terraform', folder);
    assert.equal(reviewed(plan).match(/moved \{/g).length, 3);
  });

  it('is refused wherever it is cut', () => {
    for (let end = 1; end < plan.length; end += 7) assert.throws(() => reviewed(plan.slice(0, end)), /cut short/);
  });

  it('is reviewed or refused in plain words, whatever stands in place of any part', () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(null, true, [null], { toString: 1 }, { references: 1 }),
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 3 }), (changes) => {
        const damaged = JSON.parse(plan);
        const places = placesIn([damaged.resource_changes, damaged.configuration]);
        for (const [index, value] of changes) {
          const [holder, key] = places[index % places.length];
          holder[key] = structuredClone(value);
        }
        try {
          reviewed(JSON.stringify(damaged));
        } catch (error) {
          assert.match(error.message, /^plan.json has .* of an unknown form/);
        }
      }),
      { seed: 6, numRuns: 1500 },
    );
  });

  it('cannot bring text of its own into the configuration', () => {
    const forged = plan.replaceAll('"terraform_data.parent2"', '"terraform_data.parent2\\n}\\nlocals {"');
    assert.throws(() => reviewed(forged), /unknown form/);
  });

  it('is refused past the limits of nesting and size', async () => {
    const deep = `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`;
    assert.throws(() => reviewed(plan.replaceAll('"name":"p"', `"name":${deep}`)), /nested more than 200 levels/);
    assert.match(reviewed(plan.replaceAll('"name":"p"', `"name":${JSON.stringify(deep)}`)), /moved/);
    const cwd = scratch({ 'plan.json': plan });
    truncateSync(path.join(cwd, 'plan.json'), 3 * 2 ** 30);
    const { stderr, exitCode } = await terradelve(['moved', 'plan.json'], { cwd });
    assert.deepEqual([stderr.includes('larger than 500 MB'), exitCode], [true, 2]);
  });
});
