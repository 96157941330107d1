import { rules } from '../rules/registry.ts';
import type { Rule } from '../rules/rule.ts';

// These need more than the code, so the facade reports them itself.
export const projectFileRule: Rule = { id: 'project-file', summary: 'The project file has a mistake in it.' };
export const skippedPathRule: Rule = { id: 'skipped-path', summary: 'A folder or link could not be checked.' };

const missingMovedRule: Rule = {
  id: 'missing-moved',
  summary: 'A block was renamed since the last commit without a moved block.',
};

export const allRules: Rule[] = [...rules, missingMovedRule, projectFileRule, skippedPathRule];
