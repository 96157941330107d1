import type { Rule } from './rule.ts';

/** The rules about values on their way into a module. */
export const valueRules: Rule[] = [];
