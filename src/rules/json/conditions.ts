import type { World } from '../../module/evaluation/world.ts';
import type { Finding } from '../finding.ts';

interface Trial {
  findings: Finding[];
  world: World;
}

export const keyOf = ({ rule, location }: Finding): string => `${rule} ${location.file} ${location.start}`;

export function when(finding: Finding, condition?: string): Finding {
  const severity = finding.severity === 'error' ? 'warning' : finding.severity;
  return { ...finding, severity, message: `${finding.message} This happens ${condition ?? 'for some values'}.` };
}

/** A finding that some renderings escape is a warning, and names what the others have in common. */
export function qualified(finding: Finding, trials: Trial[]): Finding {
  const key = keyOf(finding);
  const failing = trials.filter(({ findings }) => findings.some((other) => keyOf(other) === key));
  if (failing.length === trials.length) return finding;
  const passing = trials.filter((trial) => !failing.includes(trial));
  const differences = (other: Trial): string[] =>
    [...failing[0]!.world.decisions].flatMap(([name, { choice, says }]) =>
      says && (other.world.decisions.get(name)?.choice ?? choice) !== choice ? says : [],
    );
  const causes = new Set(
    passing
      .map(differences)
      .filter(({ length }) => length === 1)
      .flat(),
  );
  const readable = [...causes]
    .sort()
    .filter((cause) => /^[\w.#-]+ /.test(cause))
    .map((cause) => cause.replace(/#(\d+)/g, '[$1]'));
  return when(finding, readable.length ? `when ${readable.slice(0, 3).join(' and ')}` : undefined);
}
