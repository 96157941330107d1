import type { Workspace } from '../module/workspace.ts';
import type { Finding, Severity } from '../rules/finding.ts';
import { lineOf, placeFix, placeOf, type Place, type PlacedFix } from './positions.ts';

/** A finding with lines and columns. It holds on to no syntax tree. */
export interface Diagnostic extends Place {
  rule: string;
  severity: Severity;
  message: string;
  related: (Place & { message: string })[];
  fixes: PlacedFix[];
  /** The line that it starts on, unless that may hold a secret. */
  excerpt?: string;
}

const gravity: Severity[] = ['hint', 'info', 'warning', 'error'];

export const failsCheck = ({ severity }: Diagnostic): boolean => severity === 'error' || severity === 'warning';

export function toDiagnostic(finding: Finding, workspace: Workspace): Diagnostic {
  const { rule, severity, message, location, related = [], fixes = [] } = finding;
  const place = placeOf(location, workspace);
  const source = workspace.read(location.file);
  return {
    ...place,
    rule,
    severity,
    message,
    related: related.map(({ location, message }) => ({ ...placeOf(location, workspace), message })),
    fixes: fixes.map((fix) => placeFix(fix, workspace)),
    excerpt: 'text' in source && !finding.sensitive ? lineOf(source, place.range.start.line) : undefined,
  };
}

/** In order of place. Callers that share a template find the same fault: the gravest finding stands for all. */
export function merge(diagnostics: Diagnostic[]): Diagnostic[] {
  const byPlace = new Map<string, Diagnostic>();
  for (const diagnostic of diagnostics) {
    const { file, rule, range, severity } = diagnostic;
    const key = [file, rule, range.start.line, range.start.character, range.end.line, range.end.character].join();
    const first = byPlace.get(key);
    if (!first || gravity.indexOf(severity) > gravity.indexOf(first.severity)) byPlace.set(key, diagnostic);
  }
  return [...byPlace.values()].sort(
    (a, b) =>
      Number(a.file > b.file) - Number(a.file < b.file) ||
      a.range.start.line - b.range.start.line ||
      a.range.start.character - b.range.start.character,
  );
}
