import type { CheckResult } from '../../analysis/check.ts';
import { reported } from './report.ts';

export function render(result: CheckResult): string {
  const diagnostics = result.diagnostics.map((diagnostic) => {
    const { severity, rule, message, related, fixes } = diagnostic;
    return {
      ...reported(diagnostic),
      severity,
      rule,
      message,
      related: related.map((place) => ({ ...reported(place), message: place.message })),
      fixes: fixes.map(({ title, edits }) => ({
        title,
        edits: edits.map((edit) => ({ ...reported(edit), text: edit.text })),
      })),
    };
  });
  return `${JSON.stringify({ diagnostics }, null, 2)}\n`;
}
