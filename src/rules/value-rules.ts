import type { Rule } from './rule.ts';
import { valueChanged } from './value-changed.ts';
import { valueDropped } from './value-dropped.ts';
import { valueLost } from './value-lost.ts';
import { valueQuotes } from './value-quotes.ts';
import { valueSplit } from './value-split.ts';
import { valueSyntax } from './value-syntax.ts';
import { valueType } from './value-type.ts';
import { valueUndeclared } from './value-undeclared.ts';

/** The rules about values on their way into a module. */
export const valueRules: Rule[] = [
  valueQuotes,
  valueSplit,
  valueSyntax,
  valueType,
  valueDropped,
  valueChanged,
  valueUndeclared,
  valueLost,
];
