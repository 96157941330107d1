import path from 'node:path';
import { isVariablesFile } from '../module/module.ts';
import { skippedPathRule } from './all-rules.ts';
import { filesAround, mayRead, scriptsNaming, sift } from './callers.ts';
import { isRejected } from './confirmation.ts';
import { merge, type Diagnostic } from './diagnostic.ts';
import { discover, isForeign } from './discovery.ts';
import { statOf } from './disk.ts';
import type { Files } from './files.ts';
import { isConfigFile, isJudgedAlone, run, type Job } from './job.ts';
import { isTemplateByName } from './lone-template.ts';
import { isInside } from './paths.ts';
import { settingsFor } from './project-file.ts';
import { applySettings } from './settings.ts';

export interface CheckResult {
  diagnostics: Diagnostic[];
  /** How many modules and files were judged. */
  checked: number;
  /** Faults of ours. Everything else was still checked. */
  failures: string[];
}

export type Progress = (done: number, total: number, next: string) => void;

/** Checks files, and folders with all below them. Throws if one of them does not exist. */
export async function check(files: Files, targets: string[], cwd: string, progress: Progress): Promise<CheckResult> {
  const plan = new Plan(files, cwd, targets);
  const diagnostics = [...plan.skipped];
  const failures: string[] = [];
  const confirmations: Promise<unknown>[] = [];
  let done = 0;
  const rendered = new Set<string>();
  for (const job of plan.jobs.values()) {
    if (job.kind === 'template' && rendered.has(job.path)) continue;
    progress(done++, plan.jobs.size, job.path);
    const outcome = await run(job, files);
    files.trim();
    for (const file of outcome.stamps.keys()) if (isTemplateByName(file)) rendered.add(file);
    if (outcome.failure) failures.push(outcome.failure);
    for (const diagnostic of outcome.diagnostics) if (plan.wants(job, diagnostic)) diagnostics.push(diagnostic);
    for (const { diagnostic, suspect } of outcome.unconfirmed) {
      if (!plan.wants(job, diagnostic)) continue;
      confirmations.push(isRejected(suspect).then((rejected) => rejected && diagnostics.push(diagnostic)));
    }
  }
  await Promise.all(confirmations);
  return { diagnostics: merge(diagnostics), checked: done, failures };
}

/** What to run for the paths given, and which of the findings were asked for. */
class Plan {
  readonly jobs = new Map<string, Job>();
  readonly skipped: Diagnostic[] = [];
  /** The jobs that were found in a folder, or are themselves a named file. */
  private readonly whole = new Set<string>();
  /** The modules of named configuration files. */
  private readonly withTemplates = new Set<string>();
  private readonly named = new Set<string>();
  private readonly ignored = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly cwd: string,
    targets: string[],
  ) {
    for (const target of targets) {
      const file = path.resolve(cwd, target);
      const stat = statOf(files.disk, file);
      if ('problem' in stat) throw new Error(`${target} ${stat.reason}.`);
      if (stat.isDirectory()) this.addFolder(file);
      else this.addFile(file);
    }
    this.addReaders([...this.named].filter((file) => !isConfigFile(file)));
    // Last, since each is run only if no module has read it.
    for (const file of this.named) if (isTemplateByName(file)) this.add('template', file);
  }

  wants(job: Job, { file, rule }: Diagnostic): boolean {
    if (this.named.has(file) || rule === 'project-file') return true;
    if (this.ignored.has(file) || (isForeign(file) && !isForeign(job.path))) return false;
    return this.whole.has(job.path) || (this.withTemplates.has(job.path) && !isConfigFile(file));
  }

  private add(kind: Job['kind'], file: string): string {
    this.jobs.set(file, { kind, path: file });
    return file;
  }

  private rootOf(file: string): string | undefined {
    return isInside(this.cwd, file) ? this.cwd : undefined;
  }

  private addFolder(folder: string): void {
    const found = discover(this.files.disk, folder, (file) => isConfigFile(file) || isJudgedAlone(file));
    for (const file of found.files) {
      this.whole.add(isConfigFile(file) ? this.add('module', path.dirname(file)) : this.add('file', file));
    }
    for (const file of found.ignored) this.ignored.add(file);
    const { workspace } = this.files.snapshot();
    for (const { path: file, reason } of found.skipped) {
      const message = `This path ${reason}, so nothing in it was checked.`;
      const finding = {
        rule: skippedPathRule.id,
        severity: 'info',
        location: { file, start: 0, end: 0 },
        message,
      } as const;
      const diagnostic = applySettings(finding, workspace, settingsFor(path.dirname(file), workspace));
      if (diagnostic) this.skipped.push(diagnostic);
    }
  }

  private addFile(file: string): void {
    const folder = path.dirname(file);
    this.named.add(file);
    if (isConfigFile(file)) this.withTemplates.add(this.add('module', folder));
    else if (!isTemplateByName(file)) this.whole.add(this.add('file', file));
    if (isVariablesFile(file)) this.add('module', folder);
  }

  /** A template is checked through the modules that render it, and a part of a pipeline through those that use it. */
  private addReaders(read: string[]): void {
    const { disk } = this.files;
    const inside = read.filter((file) => this.rootOf(file));
    const groups = [inside, ...read.filter((file) => !this.rootOf(file)).map((file) => [file])];
    for (const group of groups.filter(({ length }) => length)) {
      const around = filesAround(disk, group[0]!, this.rootOf(group[0]!));
      for (const folders of sift(disk, around, group.map(mayRead))) {
        for (const folder of folders) this.add('module', folder);
      }
      for (const script of scriptsNaming(disk, around, group)) this.add('file', script);
    }
  }
}
