import { blockAddress } from '../../flow/address.ts';
import { carries, usesIn } from '../../flow/arguments.ts';
import { headerOf } from '../../flow/configuration.ts';
import { isSecretName } from '../../flow/secret-names.ts';
import { inspectArgument } from '../../flow/secrets.ts';
import type { ToleratedProblem } from '../evidence.ts';
import { listOf } from '../../flow/lists.ts';
import type { Context, LogFinding } from '../finding.ts';
import { describeProblem, isEmptyValue } from '../problem.ts';

/** A default, an empty value in place of null, or the SDK's way with nested blocks. */
function isFilledIn({ phase, was, now, text }: ToleratedProblem): boolean {
  if (phase === 'plan')
    return was === undefined
      ? !text.includes('does not match config')
      : isEmptyValue(was) || now === '(known after apply)';
  return was === 'null' || (isEmptyValue(was) && now === 'null');
}

/** One finding for each resource that Terraform tolerated something of. */
export function explainLegacySdk({ evidence, configuration }: Context): LogFinding[] {
  let usage: ReturnType<typeof usesIn> | undefined;
  return [...evidence.warnings].map(([resource, { line, address, problems }]): LogFinding => {
    const declared = configuration.resource(address);
    const finding: LogFinding = {
      kind: 'legacy-sdk',
      severity: 'info',
      line,
      resource,
      headline: '',
      details: [],
      places: [],
    };
    const harmless: string[] = [];
    const drifted: string[] = [];
    const cut: string[] = [];

    for (const problem of problems.values()) {
      // In a plan, only the end of the line tells a default from a change.
      if (problem.isCut && (problem.phase === 'plan' || !problem.attribute)) {
        cut.push(problem.attribute || 'an attribute');
        continue;
      }
      // A default that the plan already holds is what every reference sees, at plan and at apply.
      if (problem.phase === 'refresh' || (problem.phase === 'plan' && isFilledIn(problem))) {
        (problem.phase === 'refresh' ? drifted : harmless).push(problem.attribute || 'the object');
        continue;
      }
      const origins = declared ? ((usage ??= usesIn(configuration)).uses.get(blockAddress(address)) ?? []) : [];
      const users = origins.filter((origin) => carries(origin, address, problem.path)).map(({ hops }) => hops[0]!.name);
      if (users.length === 0 && isFilledIn(problem)) {
        harmless.push(problem.attribute);
        continue;
      }
      const argument = declared && inspectArgument(configuration, declared, problem.path);
      const isSecret = argument?.sensitive || users.some((user) => isSecretName(user.slice(user.lastIndexOf('.'))));
      const change = `${problem.phase === 'plan' ? 'In the plan' : 'During apply'}, ${describeProblem(problem, !isSecret)}`;
      if (users.length > 0) {
        if (finding.severity === 'info') finding.line = problem.line;
        finding.severity = 'warning';
        finding.details.push(`${change}; it is used by ${listOf(users)}.`);
        finding.places.push({ location: argument!.location, message: finding.details.at(-1)! });
      } else if (declared && !usage!.incomplete)
        finding.details.push(`${change}; nothing in the configuration uses it.`);
      else {
        if (problem.phase === 'apply') finding.severity = 'warning';
        finding.details.push(`${change}.`);
      }
    }
    if (harmless.length > 0)
      finding.details.push(`Harmless, as defaults or empty values filled in: ${listOf(harmless, 12)}.`);
    if (drifted.length > 0) finding.details.push(`Harmless, as read from the remote object: ${listOf(drifted, 12)}.`);
    if (cut.length > 0) finding.details.push(`Cut off in this output: ${listOf(cut, 12)}.`);

    if (problems.size === 0 || (cut.length > 0 && finding.severity === 'info')) {
      finding.headline = `Terraform tolerated something of ${resource}'s provider, and this output leaves out what.`;
    } else if (finding.severity === 'info') {
      finding.isHarmless = true;
      finding.headline = `Nothing to do for ${resource}: the legacy SDK's warnings about it are harmless.`;
      if (declared) finding.places.push({ location: headerOf(declared.declaration), message: finding.headline });
    } else if (finding.places.length > 0) {
      finding.headline = `The provider of ${resource} changed a value that something else uses.`;
      finding.next =
        'Configure the value as the provider stores it. A change during apply can fail its users with "inconsistent final plan".';
    } else {
      finding.headline = `The provider of ${resource} changed a planned value.`;
      finding.next =
        'That matters only if something uses the value: explain it again with its configuration to find out.';
    }
    return finding;
  });
}
