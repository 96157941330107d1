import { convert } from '../convert.ts';
import { equal, truthOf, verdict } from '../evaluation/operators.ts';
import { expand } from '../evaluation/elements.ts';
import { oneOf } from '../evaluation/unknowns.ts';
import { ANY, BOOL, NUMBER, STRING, type Type } from '../types.ts';
import { NULL, number, numberOf, string, type Value } from '../value.ts';
import { alike, type Builtin, type Builtins, type Implementation } from './function.ts';

function onNumbers(compute: (...numbers: number[]) => number): Builtin {
  const run: Implementation = (args) => {
    const numbers = args.map(numberOf);
    return numbers.includes(undefined) ? undefined : number(compute(...(numbers as number[])));
  };
  return { type: NUMBER, run };
}

const conversion = (type: Type): Builtin => ({ type, run: ([value]) => convert(value!, type).value });

function quantifier(settling: boolean): Builtin {
  const run: Implementation = ([value], scope) => {
    const known = expand(scope, value, 'list');
    if (!known || !('items' in known)) return undefined;
    const truths = known.items.map((item) => truthOf(scope, item));
    return verdict(
      scope,
      truths.includes(settling) ? settling : truths.includes(undefined) ? undefined : !settling,
      known.items,
    );
  };
  return { type: BOOL, run };
}

const coalesce: Implementation = (args, scope) => {
  const options: Value[] = [];
  for (const value of args) {
    const tests = [NULL, string('')].map((blank) => equal(scope, value, blank));
    if (tests.includes(true)) continue;
    options.push(value);
    if (!tests.includes(undefined)) break;
  }
  return options.length === 1 ? options[0] : oneOf(scope, options);
};

export const scalarFunctions = (): Builtins => ({
  tostring: conversion(STRING),
  tonumber: conversion(NUMBER),
  tobool: conversion(BOOL),
  min: onNumbers(Math.min),
  max: onNumbers(Math.max),
  abs: onNumbers(Math.abs),
  ceil: onNumbers(Math.ceil),
  floor: onNumbers(Math.floor),
  alltrue: quantifier(false),
  anytrue: quantifier(true),
  coalesce: { type: ANY, run: coalesce },
  ...alike('sensitive nonsensitive', { type: ANY, run: ([value]) => value }),
  ...alike('pow log parseint signum sum', { type: NUMBER }),
});
