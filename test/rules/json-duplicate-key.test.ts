import { casesFor, policy } from '../support/rule-cases.ts';

describe('json-duplicate-key', () => {
  const { flags, passes } = casesFor('json-duplicate-key');
  flags('a key written twice', policy('{"a": 1, «"a"»: 2}'), { severity: 'warning' });
  flags(
    'a fixed key in a loop',
    policy('{%{ for x in xs }«"a"»: "${x}",%{ endfor }"z": 1}', { xs: 'type = list(string)' }),
  );
  flags('a key that a branch repeats', policy('{"a": 1%{ if on }, «"a"»: 2%{ endif }}', { on: 'type = bool' }));
  passes('one key in two objects', policy('{"a": {"a": 1}, "b": {"a": 2}}'));
  passes('one key in each branch', policy('{%{ if on }"a": 1%{ else }"a": 2%{ endif }}', { on: 'type = bool' }));
  passes(
    'keys from a list whose default is short',
    policy('{%{ for x in xs }"${x}": 1,%{ endfor }"z": 1}', { xs: 'type = list(string); default = ["a"]' }),
  );
  passes('comment keys', policy('{"//": "a", "//": "b"}'));
});
