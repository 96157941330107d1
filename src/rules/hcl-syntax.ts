import { isLegacy } from '../module/legacy.ts';
import type { Rule } from './rule.ts';
import { isForeign } from './templates/placeholders.ts';

/** Terraform 0.11 took repeated arguments and quoted names. */
const ACCEPTED_BEFORE = /is already set|^Expected an argument or a block|for an argument, or/;

/** The tags of Go templates, Jinja, Mustache and ERB. `{{ a = 1 }}` is a slip in HCL. */
const TAG = /\{\{(?:-| *[.$/])[^{}\n]*|\{\{[^{}=:\n]+\}\}|\{%.*?%\}|<%.*?%>/g;
const MAX_TRIED = 10;

function isInTag(text: string, offset: number): boolean {
  const from = Math.max(offset - 200, 0);
  return [...text.slice(from, offset + 200).matchAll(TAG)].some(
    ({ 0: tag, index }) => from + index - 1 <= offset && offset <= from + index + tag.length,
  );
}

/** The facade shows these only for a file that HashiCorp's parser rejects too. */
export const hclSyntax: Rule = {
  id: 'hcl-syntax',
  summary: 'A file is not valid HCL.',
  *checkModule(module) {
    for (const { path: file, text, errors } of module.files) {
      if (file.endsWith('.json')) continue;
      const tagged = errors.slice(0, MAX_TRIED).find((error) => isInTag(text, error.start));
      if (tagged) {
        const message = 'This file is taken for a template of another tool. Terraform cannot parse it as it is.';
        yield { severity: 'info', location: { file, start: tagged.start, end: tagged.end }, message };
        continue;
      }
      for (const error of errors) {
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
