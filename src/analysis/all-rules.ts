import { rules } from '../rules/registry.ts';
import type { Rule } from '../rules/rule.ts';

// These two judge no code, so the facade reports them itself.
export const projectFileRule: Rule = { id: 'project-file', summary: 'The project file has a mistake in it.' };
export const skippedPathRule: Rule = { id: 'skipped-path', summary: 'A folder or link could not be checked.' };

export const allRules: Rule[] = [...rules, projectFileRule, skippedPathRule];
