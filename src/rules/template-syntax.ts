import { locate } from '../module/evaluation/scope.ts';
import type { Rule } from './rule.ts';
import { isForeign } from './templates/placeholders.ts';
import { rendersIn } from './templates/renders.ts';

export const templateSyntax: Rule = {
  id: 'template-syntax',
  summary: 'A template has a broken ${ } or %{ }.',
  *checkModule(module) {
    for (const { parsed, text, scope, severity, related, use } of rendersIn(module)) {
      if (use.source && 'text' in use.source && use.source.encoding === 'utf-16') {
        yield {
          severity,
          location: use.subject,
          message: 'Terraform cannot read this template. It is saved as UTF-16; save it as UTF-8.',
        };
      }
      for (const error of parsed.errors.slice(0, 100)) {
        if (error.tooDeep || isForeign(text, error)) continue;
        const hint = error.sequence ? ' If it is meant literally, double its first character.' : '';
        yield {
          severity,
          location: locate(scope, error),
          message: `Terraform cannot parse this template. ${error.message}${hint}`,
          related,
        };
      }
    }
  },
};
