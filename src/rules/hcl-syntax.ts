import { isLegacy } from '../module/legacy.ts';
import type { Rule } from './rule.ts';
import { isForeign } from './templates/placeholders.ts';

/** Terraform 0.11 took repeated arguments and quoted names. */
const ACCEPTED_BEFORE = /is already set|^Expected an argument or a block|for an argument, or/;

/** The facade shows these only for a file that HashiCorp's parser rejects too. */
export const hclSyntax: Rule = {
  id: 'hcl-syntax',
  summary: 'A file is not valid HCL.',
  *checkModule(module) {
    for (const { path: file, text, errors } of module.files) {
      for (const error of file.endsWith('.json') ? [] : errors) {
        if (error.tooDeep || isForeign(text, error)) continue;
        const { start, end, message } = error;
        yield {
          severity: isLegacy(module) && ACCEPTED_BEFORE.test(message) ? 'info' : 'error',
          location: { file, start, end },
          message: `Terraform cannot parse this file. ${message}`,
        };
      }
    }
  },
};
