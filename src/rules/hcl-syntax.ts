import type { Rule } from './rule.ts';
import { isForeign } from './templates/placeholders.ts';

/** The facade shows these only for a file that HashiCorp's parser rejects too. */
export const hclSyntax: Rule = {
  id: 'hcl-syntax',
  summary: 'A file is not valid HCL.',
  *checkModule({ files }) {
    for (const { path: file, text, errors } of files) {
      for (const error of file.endsWith('.json') ? [] : errors) {
        if (error.tooDeep || isForeign(text, error)) continue;
        const { start, end, message } = error;
        yield {
          severity: 'error',
          location: { file, start, end },
          message: `Terraform cannot parse this file. ${message}`,
        };
      }
    }
  },
};
