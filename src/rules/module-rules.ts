import type { Rule } from './rule.ts';

/** The rules about a module's own code and templates. */
export const moduleRules: Rule[] = [];
