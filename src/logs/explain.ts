import { Configuration } from '../flow/configuration.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Evidence } from './evidence.ts';
import { explainFinalPlan } from './explainers/final-plan.ts';
import { explainLegacySdk } from './explainers/legacy-sdk.ts';
import { explainLostPlugin, explainPanic } from './explainers/panic.ts';
import { explainResourceError } from './explainers/resource-errors.ts';
import { explainVariable } from './explainers/variable.ts';
import type { Context, LogFinding } from './finding.ts';
import { ProviderSources } from './sources.ts';

export interface Surroundings {
  workspace: Workspace;
  /** The root module that the command ran in. One that does not declare the log's resources is of no effect. */
  config: string;
  /** Folders in or around which the provider's source may be. */
  sources: string[];
}

const urgency = { error: 0, warning: 1, info: 2 };

/** What matters most comes first, then in the log's order. */
export function explain(evidence: Evidence, { workspace, config, sources }: Surroundings): LogFinding[] {
  const context: Context = {
    evidence,
    configuration: new Configuration(workspace.module(config)),
    sources: new ProviderSources(workspace, sources),
  };
  const failures = [...evidence.failures.values()];
  const lost = failures.filter(({ kind }) => kind === 'plugin-lost');
  const findings = [
    ...[...evidence.panics.values()].map((panic) => explainPanic(panic, context)),
    ...(evidence.panics.size === 0 ? explainLostPlugin(lost, context) : []),
    ...failures.flatMap((failure) => {
      if (failure.kind === 'plugin-lost') return [];
      if (failure.kind === 'inconsistent-plan') return explainFinalPlan(failure, context);
      return failure.kind === 'variable' ? explainVariable(failure, context) : explainResourceError(failure, context);
    }),
    ...explainLegacySdk(context),
  ];
  return findings.sort((a, b) => urgency[a.severity] - urgency[b.severity] || a.line - b.line);
}
