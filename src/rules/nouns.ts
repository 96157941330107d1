import { kindOf, type Value } from '../module/value.ts';

const IRREGULAR: Partial<Record<ReturnType<typeof kindOf>, string>> = {
  null: 'null',
  object: 'an object',
  tuple: 'a list',
};

/** A value's kind, to complete "It is …". */
export const nounFor = (value: Value): string => IRREGULAR[kindOf(value)] ?? `a ${kindOf(value)}`;
