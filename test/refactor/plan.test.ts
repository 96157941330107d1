import assert from 'node:assert/strict';
import fc from 'fast-check';
import { reviewPlan } from '../../src/refactor/plan/review.ts';

const destroy = (address: string, before: object, more = {}) => ({
  address,
  change: { actions: ['delete'], before: { id: address, ...before }, ...more },
});
const create = (address: string, after: object, more = {}) => ({
  address,
  change: { actions: ['create'], after, after_unknown: { id: true }, ...more },
});
const review = (...changes) => reviewPlan({ resource_changes: changes });
const moves = (...changes) => review(...changes).moves.map(({ from, to }) => `${from} > ${to}`);

describe('pairing in a plan', () => {
  it('pairs by the real name though other values changed, and reports the collision', () => {
    assert.deepEqual(
      review(
        destroy('aws_s3_bucket.a', { bucket: 'logs', tags: { a: '1' } }),
        create('aws_s3_bucket.b', { bucket: 'logs', tags: null }),
      ),
      {
        moves: [{ from: 'aws_s3_bucket.a', to: 'aws_s3_bucket.b' }],
        collisions: [{ destroyed: 'aws_s3_bucket.a', created: 'aws_s3_bucket.b', attribute: 'bucket', value: 'logs' }],
        unpaired: [],
        unsure: [],
      },
    );
  });

  it("pairs by values, through the legacy SDK's blanks and reformatted JSON", () => {
    assert.deepEqual(
      moves(
        destroy('x_y.a', { policy: '{"a":1,"b":2}', note: '', list: [] }),
        create('x_y.b', { policy: '{ "b": 2, "a": 1 }', note: null, list: null }),
      ),
      ['x_y.a > x_y.b'],
    );
  });

  it('pairs twins only where their addresses tell them apart', () => {
    const twins = (from: string[], to: string[]) =>
      moves(
        ...from.map((address) => destroy(address, { size: 1 })),
        ...to.map((address) => create(address, { size: 1 })),
      );
    assert.deepEqual(twins(['x_y.a', 'x_y.b'], ['x_y.c', 'x_y.d']), []);
    assert.deepEqual(twins(['x_y.a'], ['x_y.c', 'x_y.d']), []);
    assert.deepEqual(twins(['x_y.a[0]', 'x_y.a[1]'], ['x_y.a["p"]', 'x_y.a["q"]']), []);
    assert.deepEqual(twins(['x_y.a', 'x_y.b'], ['module.m.x_y.b', 'module.m.x_y.a']), [
      'x_y.b > module.m.x_y.b',
      'x_y.a > module.m.x_y.a',
    ]);
    assert.deepEqual(twins(['x_y.a[0]', 'x_y.a[1]'], ['x_y.b[0]', 'x_y.b[1]']), [
      'x_y.a[0] > x_y.b[0]',
      'x_y.a[1] > x_y.b[1]',
    ]);
  });

  it("does not pair other names, other types, empty objects, or one tenant's secret with another's", () => {
    assert.deepEqual(moves(destroy('x_y.a', { name: 'a', size: 1 }), create('x_y.b', { name: 'b', size: 1 })), []);
    assert.deepEqual(moves(destroy('x_y.a', { name: 'a' }), create('x_z.a', { name: 'a' })), []);
    assert.deepEqual(moves(destroy('null_resource.a', {}), create('null_resource.b', {})), []);
    assert.deepEqual(
      moves(destroy('random_password.a["ann"]', { length: 9 }), create('random_password.a["bob"]', { length: 9 })),
      [],
    );
    const tenant = (change, name) => [
      change(`module.${name}.x_db.main`, { name }),
      change(`module.${name}.x_key.main`, { algorithm: 'RSA' }),
    ];
    assert.deepEqual(moves(...tenant(destroy, 'staging'), ...tenant(create, 'prod')), []);
  });

  it('lets no create of unknown values stand in the way of a pair', () => {
    const vague = create('x_y.c', {}, { after_unknown: { id: true, size: true } });
    assert.deepEqual(moves(destroy('x_y.a', { size: 1 }), create('x_y.b', { size: 1 }), vague), ['x_y.a > x_y.b']);
  });

  it('does not take an argument that comes from something new for the one that was there', () => {
    const paired = (held: string) =>
      reviewPlan({
        resource_changes: [
          destroy('x_net.a', { name: 'net', id: 'net-1' }),
          create('x_net.b', { name: 'net' }),
          destroy('x_y.a', { size: 1, parent: held }),
          create('x_y.b', { size: 1 }, { after_unknown: { id: true, parent: true } }),
        ],
        configuration: {
          root_module: { resources: [{ address: 'x_y.b', expressions: { parent: { references: ['local.parent'] } } }] },
        },
      }).moves.length;
    assert.deepEqual(['net-1', 'nets/net-1', 'net-2'].map(paired), [2, 2, 1]);
  });

  it('does not move an object to a provider block of another account or region', () => {
    const role = (account) => ({ assume_role: [{ role_arn: { constant_value: `arn:aws:iam::${account}:role/r` } }] });
    const arn = (account, region = 'eu-west-1') => ({ arn: `arn:aws:sqs:${region}:${account}:q` });
    const outcome = (before: object, expressions: object, kept = {}, other = 'aws', type = 'aws_sqs_queue') => {
      const { moves, unsure } = reviewPlan({
        resource_changes: [
          destroy('aws_sqs_queue.a', { name: 'q', ...before }),
          create('aws_sqs_queue.b', { name: 'q' }),
          { address: 'aws_sqs_queue.kept', change: { actions: ['no-op'], before: kept } },
        ],
        configuration: {
          provider_config: {
            aws: { name: 'aws', expressions: {} },
            'aws.new': { name: 'aws', alias: 'new', expressions },
          },
          root_module: {
            resources: [
              { address: 'aws_sqs_queue.b', provider_config_key: 'aws.new' },
              { address: 'aws_sqs_queue.kept', provider_config_key: 'aws.new' },
              { address: `${type}.other`, provider_config_key: other },
            ],
          },
        },
      });
      return moves.length > 0 ? 'moved' : unsure.length > 0 ? 'unsure' : 'apart';
    };
    assert.equal(outcome(arn(1), role(2)), 'apart');
    assert.equal(outcome(arn(1), {}, arn(2)), 'apart');
    assert.equal(outcome(arn(1), {}, arn(1, 'us-east-1')), 'apart');
    assert.equal(outcome(arn(1), role(1), {}, 'aws.new'), 'moved');
    assert.equal(outcome({}, {}, {}, 'aws', 'aws_acm_certificate'), 'moved');
    assert.equal(outcome({}, {}), 'unsure');
    assert.equal(outcome(arn(1), {}, arn(1)), 'moved');
    assert.equal(outcome({}, {}, {}, 'aws.new'), 'unsure');
  });

  it('sees a collision only within one scope, and only on an own name', () => {
    const collides = (type: string, a: object, b: object) => [
      review(destroy(`${type}.a`, a), create(`${type}.b`, b)).collisions.length,
      review(create(`${type}.a`, a), create(`${type}.b`, b)).collisions.length,
    ];
    assert.deepEqual(
      collides('azurerm_subnet', { name: 'a', virtual_network_name: '1' }, { name: 'a', virtual_network_name: '2' }),
      [0, 0],
    );
    assert.deepEqual(collides('aws_iam_role_policy', { name: 'a', role: '1' }, { name: 'a', role: '2' }), [0, 0]);
    assert.deepEqual(collides('aws_route53_record', { name: 'a', type: 'A' }, { name: 'a', type: 'AAAA' }), [0, 0]);
    assert.deepEqual(collides('aws_lambda_permission', { function_name: 'f' }, { function_name: 'f' }), [0, 0]);
    assert.deepEqual(
      collides('aws_lambda_function', { function_name: 'f', role: '1' }, { function_name: 'f', role: '2' }),
      [1, 1],
    );
    const pod = (namespace) => ({ metadata: [{ name: 'web', namespace }] });
    assert.deepEqual(collides('kubernetes_service_v1', pod('a'), pod('a')), [1, 1]);
    assert.deepEqual(collides('kubernetes_service_v1', pod('a'), pod('b')), [0, 0]);
  });

  it('reports a replacement only if it creates first', () => {
    const replace = (actions) =>
      review({ address: 'x_y.a', change: { actions, before: { name: 'n' }, after: { name: 'n' } } }).collisions.length;
    assert.deepEqual([replace(['delete', 'create']), replace(['create', 'delete'])], [0, 1]);
  });

  it('leaves out a value that either side marks sensitive', () => {
    for (const [before, after] of [
      [{ name: true }, {}],
      [{}, { name: true }],
      [true, {}],
    ]) {
      const { collisions } = review(
        destroy('x_y.a', { name: 's' }, { before_sensitive: before }),
        create('x_y.b', { name: 's' }, { after_sensitive: after }),
      );
      assert.deepEqual(collisions, [{ destroyed: 'x_y.a', created: 'x_y.b', attribute: 'name' }]);
    }
  });

  it('pairs exactly the values that one destroy and one create share, in any order', () => {
    const values = fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 10 });
    fc.assert(
      fc.property(values, values, (olds, news) => {
        const once = (list, value) => list.filter((other) => other === value).length === 1;
        const expected = news.flatMap((size, index) =>
          once(news, size) && once(olds, size) ? `x_y.old${olds.indexOf(size)} > x_y.new${index}` : [],
        );
        assert.deepEqual(
          moves(
            ...news.map((size, index) => create(`x_y.new${index}`, { size })),
            ...olds.map((size, index) => destroy(`x_y.old${index}`, { size })),
          ),
          expected,
        );
      }),
      { seed: 6 },
    );
  });
});
