import type { Module } from '../module/module.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Finding } from '../rules/finding.ts';
import { rules } from '../rules/registry.ts';
import type { Rule } from '../rules/rule.ts';
import { toDiagnostic, type Diagnostic } from './diagnostic.ts';
import type { Settings } from './project-file.ts';
import { isSilenced } from './silencing.ts';

/** The finding as the project wants it reported, if it does. */
export function applySettings(
  finding: Finding,
  workspace: Workspace,
  settings: Settings,
  module?: Module,
): Diagnostic | undefined {
  const severity = settings.severities.get(finding.rule) ?? finding.severity;
  if (severity === 'off' || settings.excludes(finding.location.file) || isSilenced(finding, workspace, module)) return;
  return toDiagnostic({ ...finding, severity }, workspace);
}

export function rulesFor({ severities }: Settings): Rule[] {
  return rules.filter(({ id, offByDefault }) => (severities.has(id) ? severities.get(id) !== 'off' : !offByDefault));
}
