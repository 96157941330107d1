import path from 'node:path';

/** The page of the manual that is shipped for a rule. It lies one folder above the built code. */
export const pageOf = (rule: string): string => path.join(import.meta.dirname, '..', 'docs', 'rules', `${rule}.md`);
