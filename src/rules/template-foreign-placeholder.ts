import { locate } from '../module/evaluation/scope.ts';
import type { Location } from '../module/files.ts';
import { survey } from '../module/survey.ts';
import type { Severity } from './finding.ts';
import type { Report, Rule } from './rule.ts';
import { excerpt } from './source-text.ts';
import { escapeFix, isForeign } from './templates/placeholders.ts';
import { missingNames, rendersIn } from './templates/renders.ts';

export const templateForeignPlaceholder: Rule = {
  id: 'template-foreign-placeholder',
  summary: "Another language's ${ } or %{ } is not escaped.",
  *checkModule(module) {
    const report = (location: Location, severity: Severity, isFixable = true): Report => {
      const written = excerpt(module.workspace, location);
      const message = `Terraform will take ${written} as its own, and fail. If it is meant for whatever reads this text, write ${written[0]}${written}.`;
      return { severity, location, message, fixes: isFixable ? [escapeFix(location, written)] : undefined };
    };
    for (const { path: file, text, errors } of module.files) {
      for (const error of errors) if (isForeign(text, error)) yield report({ file, ...error.sequence! }, 'error');
    }
    for (const { fault, scope } of survey(module).faults)
      if (fault.kind === 'unbound') yield report(locate(scope, fault.node), 'error');
    for (const render of rendersIn(module)) {
      const { parsed, text, scope, severity, related } = render;
      const sequences = [
        ...parsed.errors.filter((error) => isForeign(text, error)).slice(0, 100),
        ...missingNames(render).filter((missing) => missing.isForeign),
      ];
      for (const { sequence } of sequences)
        yield { ...report(locate(scope, sequence!), severity, !scope.pieces), related };
    }
  },
};
