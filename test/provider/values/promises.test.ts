import assert from 'node:assert/strict';
import { encode, ExtData } from '@msgpack/msgpack';
import fc from 'fast-check';
import { dataOf, decodeValue } from '../../../src/provider/values/data.ts';
import { inLines, oneLine } from '../../../src/provider/values/format.ts';
import { applyBreaches, planBreaches } from '../../../src/provider/values/promises.ts';

const unknown = new ExtData(0, Uint8Array.of(0));
const text = { kind: 'string' };
const block = (attributes) => ({ kind: 'object', hasSchema: true, attributes: new Map(Object.entries(attributes)) });
const shape: any = block({
  name: text,
  id: { ...text, computed: true },
  key: { ...text, sensitive: true },
  token: { ...text, writeOnly: true },
  ports: { kind: 'set', element: { kind: 'number' } },
  rule: { kind: 'list', element: block({ port: text, hash: { ...text, computed: true } }) },
});
const data = (plain) => dataOf(plain, shape);
const planned = (config, plan, prior = null) => planBreaches(shape, data(config), data(prior), data(plan));
const applied = (plan, result) =>
  applyBreaches(data(plan), data(result)).map(({ attribute, message }) => `${attribute}: ${message}`);

describe("the protocol's promises", () => {
  it('let a plan fill in computed attributes, keep a prior value, reorder a set and drop a write-only one', () => {
    const config = { name: 'A', id: null, token: 't', ports: [1, 2], rule: [{ port: '1', hash: null }] };
    assert.deepEqual(
      planned(
        config,
        { name: 'a', id: unknown, token: null, ports: [2, 1], rule: [{ port: '1', hash: 'h' }] },
        { name: 'a' },
      ),
      [],
    );
  });

  it('name the attribute that a plan changed, and tell a default apart', () => {
    assert.deepEqual(
      planned({ name: null, rule: [{ port: '1' }] }, { name: 'default', rule: [{ port: '2' }] }).map(
        ({ attribute, harmless }) => [attribute, !!harmless],
      ),
      [
        ['name', true],
        ['rule[0].port', false],
      ],
    );
  });

  it('let an apply resolve only what was unknown', () => {
    assert.deepEqual(applied({ id: unknown, ports: [1, unknown] }, { id: 'x', ports: [5, 1] }), []);
    assert.deepEqual(applied({ id: unknown, name: null }, { id: unknown, name: '' }), [
      'id: planned as (known after apply), but applied as (known after apply)',
      'name: planned as null, but applied as ""',
    ]);
  });

  it('never quote a secret', () => {
    assert.deepEqual(applied({ key: 'old' }, { key: 'new' }), [
      'key: planned as (sensitive value), but applied as (sensitive value)',
    ]);
  });

  it('hold for any value against itself, after a trip through msgpack', () => {
    const property = fc.property(
      fc.jsonValue().filter((value) => !JSON.stringify(value).includes('__proto__')),
      (value) => {
        const decoded = decodeValue({ msgpack: encode(value) }, () => ({ kind: 'dynamic' }));
        assert.equal(inLines(decoded), inLines(dataOf(value)));
        assert.deepEqual(applyBreaches(decoded, dataOf(value)), []);
      },
    );
    fc.assert(property, { seed: 5 });
  });

  it('take bytes that cannot be decoded as a raw, masked value', () => {
    const raw = decodeValue({ msgpack: Uint8Array.of(0xc1, 0xff) }, () => shape);
    assert.deepEqual([oneLine(raw), oneLine({ ...raw, sensitive: false })], ['(sensitive value)', '2 bytes: c1ff']);
    fc.assert(
      fc.property(fc.uint8Array(), (msgpack) => typeof oneLine(decodeValue({ msgpack }, () => shape)) === 'string'),
      { seed: 5 },
    );
  });
});
