import { casesFor } from '../support/rule-cases.ts';

describe('local-cycle', () => {
  const { flags, passes } = casesFor('local-cycle');
  flags('a cycle, once', 'locals {\n «a» = local.b\n b = [local.c]\n c = "x${local.a}"\n d = local.a\n}', {
    says: /local.a -> local.b -> local.c -> local.a/,
  });
  flags('a local that reads itself', 'locals {\n «a» = { b = 1, c = local.a.b }\n}');
  passes('a diamond', 'locals {\n a = 1\n b = local.a\n c = [local.a, local.b]\n}');
  const chain = (length: number, link: (next: string) => string) =>
    `locals {\n${Array.from({ length }, (_, i) => `l${i} = ${link(`local.l${i + 1}`)}\n`).join('')}l${length} = "{"\n}`;
  passes(
    'a chain longer than the stack',
    chain(5000, (next) => `[${next}]`),
  );
  passes(
    'lists that double forty times',
    chain(40, (next) => `flatten([${next}, ${next}])`),
  );
  passes(
    'strings that double forty times',
    chain(40, (next) => `"\${${next}}\${${next}}"`),
  );
  passes(
    'objects that double forty times',
    chain(40, (next) => `var.on ? { a = ${next}, b = ${next} } : { a = ${next}, b = null }`),
  );
});
