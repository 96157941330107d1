import path from 'node:path';
import { hostOf, mentionsTerraform } from '../invocations/file-names.ts';
import { loadDecoders } from '../module/functions/decoding.ts';
import { isConfigName, type Module } from '../module/module.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Finding } from '../rules/finding.ts';
import { checkFile, checkModule } from '../rules/registry.ts';
import { suspectOf, type Suspect } from './confirmation.ts';
import type { Diagnostic } from './diagnostic.ts';
import { isValuesFile } from './file-kinds.ts';
import type { Files } from './files.ts';
import { checkLoneTemplate } from './lone-template.ts';
import { settingsFor } from './project-file.ts';
import { applySettings, rulesFor } from './settings.ts';

/** The unit of checking and of caching: a module's folder, a file of values, or a template that no module reads. */
export interface Job {
  kind: 'module' | 'file' | 'template';
  path: string;

  /** More findings about the module, which only an editor can have. */
  extra?: (module: Module) => Finding[];
}

export interface Outcome {
  diagnostics: Diagnostic[];
  /** Syntax errors, which stand only if HashiCorp's parser rejects the file too. */
  unconfirmed: { diagnostic: Diagnostic; suspect: Suspect }[];
  /** The outcome holds for as long as these do. */
  stamps: Map<string, string>;
  /** A fault of ours stopped the job. */
  failure?: string;
}

export const isConfigFile = (file: string): boolean => isConfigName(path.basename(file));
export const isJudgedAlone = (file: string): boolean => isValuesFile(file) || hostOf(file) !== undefined;

export async function run(job: Job, files: Files): Promise<Outcome> {
  const { workspace, stamps } = files.snapshot();
  const outcome: Outcome = { diagnostics: [], unconfirmed: [], stamps };
  if (job.kind === 'file' && isIdleScript(job.path, workspace)) return outcome;
  const settings = settingsFor(job.kind === 'module' ? job.path : path.dirname(job.path), workspace);
  if (settings.excludes(job.path)) return outcome;
  try {
    const chosen = rulesFor(settings);
    const module = job.kind === 'module' ? workspace.module(job.path) : undefined;
    if (module) await loadDecoders(module);
    const findings = module
      ? [...checkModule(module, chosen), ...(job.extra?.(module) ?? [])]
      : await (job.kind === 'file' ? checkFile : checkLoneTemplate)(job.path, workspace, chosen);
    for (const finding of [...settings.findings, ...findings]) {
      const diagnostic = applySettings(finding, workspace, settings, module);
      if (!diagnostic) continue;
      if (finding.rule !== 'hcl-syntax') outcome.diagnostics.push(diagnostic);
      else outcome.unconfirmed.push({ diagnostic, suspect: suspectOf(workspace.config(diagnostic.file)!) });
    }
  } catch (error) {
    outcome.failure = `Could not check ${job.path}: ${(error as Error).stack}`;
  }
  return outcome;
}

/** Most scripts and YAML files have nothing to do with Terraform, and cost one read. */
function isIdleScript(file: string, workspace: Workspace): boolean {
  const source = hostOf(file) && workspace.read(file);
  return !!source && !('text' in source && mentionsTerraform(source.text));
}
