import type { Module } from '../module/module.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Finding } from './finding.ts';
import { moduleRules } from './module-rules.ts';
import type { Report, Rule } from './rule.ts';
import { valueRules } from './value-rules.ts';

export const rules: Rule[] = [...moduleRules, ...valueRules];

const defaultRules = rules.filter((rule) => !rule.offByDefault);

export function checkModule(module: Module, chosen = defaultRules): Finding[] {
  return chosen.flatMap((rule) => stamp(rule, rule.checkModule?.(module)));
}

export async function checkFile(file: string, workspace: Workspace, chosen = defaultRules): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const rule of chosen) if (rule.checkFile) findings.push(...stamp(rule, await rule.checkFile(file, workspace)));
  return findings;
}

function stamp(rule: Rule, reports: Iterable<Report> = []): Finding[] {
  return Array.from(reports, (report) => ({ rule: rule.id, ...report }));
}
