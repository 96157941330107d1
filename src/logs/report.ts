import type { Location } from '../module/files.ts';
import { listOf } from '../flow/lists.ts';
import type { LogFinding } from './finding.ts';

export const nothingKnown = 'Nothing in this output is a failure that Terradelve knows.';

export interface Naming {
  log: string;
  file(path: string): string;
  /** A location as `file:line:column`. */
  place(location: Location): string;
}

/** Past this many, harmless findings are summed up in a line. */
const maxHarmless = 5;

/** The report, as plain text. */
export function renderReport(findings: LogFinding[], naming: Naming): string {
  if (findings.length === 0) return `${nothingKnown}\n`;
  const harmless = findings.filter(({ isHarmless }) => isHarmless);
  const isBrief = harmless.length > maxHarmless;
  const sections = (isBrief ? findings.filter(({ isHarmless }) => !isHarmless) : findings).map((finding) => {
    const { frame } = finding;
    const lines = [
      ...finding.details,
      ...(frame ? [`at ${frame.isLocal ? naming.file(frame.file) : frame.file}:${frame.line}`] : []),
      ...new Set(finding.places.map(({ location }) => `at ${naming.place(location)}`)),
      ...(finding.next ? [`Next: ${finding.next}`] : []),
    ];
    return [
      `${naming.log}:${finding.line}: ${finding.severity}: ${finding.headline}`,
      ...lines.map((line) => `  ${line}`),
    ].join('\n');
  });
  if (isBrief)
    sections.push(
      `Nothing to do for the legacy SDK's warnings about ${listOf(harmless.map(({ resource }) => resource!))}.`,
    );
  return `${sections.join('\n\n')}\n`;
}
