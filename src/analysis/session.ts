import path from 'node:path';
import { isVariablesFile } from '../module/module.ts';
import { filesAround, mayCall, mayRead, mayRefer, scriptsNaming, sift, type Sieve } from './callers.ts';
import { isRejected, type Suspect } from './confirmation.ts';
import { merge, type Diagnostic } from './diagnostic.ts';
import { discover, isForeign } from './discovery.ts';
import { isFolder } from './disk.ts';
import { renamesSince } from './editor/committed-module.ts';
import { isValuesFile, projectFileName } from './file-kinds.ts';
import type { Files } from './files.ts';
import { isConfigFile, isJudgedAlone, run, type Job, type Outcome } from './job.ts';
import { isTemplateByName } from './lone-template.ts';
import { isInside } from './paths.ts';

interface Readers {
  modules: Set<string>;
  scripts: Set<string>;
}

/** Keeps the findings of an editor's open files current. It checks only the modules and scripts that hold or read one. */
export class Session {
  /** The editor's workspace folders. */
  roots: string[] = [];
  /** For each open file, what may read it, once that has been sought. */
  private readonly open = new Map<string, Readers | undefined>();
  private outcomes = new Map<string, Outcome>();
  private readonly committed = new Map<string, Job['extra']>();
  private readonly verdicts = new WeakMap<Suspect, boolean>();

  constructor(private readonly files: Files) {}

  setText(file: string, text: string): void {
    if (!this.open.has(file)) this.open.set(file, undefined);
    this.files.setText(file, text);
  }

  close(file: string): void {
    this.open.delete(file);
    this.files.dropText(file);
    if (!this.openModules().includes(path.dirname(file))) this.committed.delete(path.dirname(file));
  }

  /** The folders of the open configuration files. */
  openModules(): string[] {
    return [...new Set([...this.open.keys()].filter(isConfigFile).map((file) => path.dirname(file)))];
  }

  /** Gives the files that an open module had at the last commit. */
  setCommitted(folder: string, files: Map<string, Buffer>): void {
    this.committed.set(folder, renamesSince(folder, files));
    this.outcomes.delete(folder);
  }

  hasCommitted(folder: string): boolean {
    return this.committed.has(folder);
  }

  /** Call when files were saved, created or deleted. */
  changedOnDisk(changed: string[]): void {
    for (const file of changed) this.files.refreshEncoding(file);
    const sought = [...this.open].filter(([, readers]) => readers);
    if (!sought.length) return;
    const { disk } = this.files;
    // A folder that is moved or copied is reported without its files.
    const candidates = changed
      .filter((file) => !isForeign(file))
      .flatMap((file) => (isFolder(disk, file) ? discover(disk, file, mayRefer).files : file));
    for (const [file, readers] of sought) this.addReaders(file, candidates, readers!);
  }

  /** Runs again whatever read a file that has changed since. */
  async diagnose(): Promise<{ diagnostics: Diagnostic[]; failures: string[] }> {
    const stamps = new Map<string, string>();
    const isCurrent = ([file, stamp]: [string, string]): boolean =>
      stamp === (stamps.get(file) ?? stamps.set(file, this.files.stampOf(file)).get(file));
    const outcomes = new Map<string, Outcome>();
    const diagnostics: Diagnostic[][] = [];
    const failures: string[] = [];
    const lone = [...this.open.keys()].filter(isTemplateByName).map((file): Job => ({ kind: 'template', path: file }));
    for (const job of [...this.jobs(), ...lone]) {
      if (job.kind === 'template' && [...outcomes.values()].some(({ stamps }) => stamps.has(job.path))) continue;
      let outcome = this.outcomes.get(job.path);
      if (!outcome || ![...outcome.stamps].every(isCurrent)) {
        outcome = await run(job, this.files);
        if (outcome.failure) failures.push(outcome.failure);
        // There may be many that only might have read an open file.
        if (!this.concernsOpenFile(outcome)) this.files.trim();
      }
      outcomes.set(job.path, outcome);
      if (!this.concernsOpenFile(outcome)) continue;
      const confirmed = outcome.unconfirmed.filter(({ suspect }) => this.verdicts.get(suspect));
      diagnostics.push(
        outcome.diagnostics,
        confirmed.map(({ diagnostic }) => diagnostic),
      );
    }
    if ([...outcomes].some(([at, outcome]) => outcome !== this.outcomes.get(at))) this.files.trim();
    this.outcomes = outcomes;
    return { diagnostics: merge(diagnostics.flat()), failures };
  }

  /** Has one file's syntax errors confirmed, which is slow. False when none is waiting. */
  async confirm(): Promise<boolean> {
    const waiting = [...this.outcomes.values()].flatMap(({ unconfirmed }) => unconfirmed);
    const suspect = waiting.find(({ suspect }) => !this.verdicts.has(suspect))?.suspect;
    if (suspect) this.verdicts.set(suspect, await isRejected(suspect));
    return !!suspect;
  }

  /** The modules that may read a file. */
  modulesReading(file: string): string[] {
    const jobs = this.jobs().filter((job) => job.kind === 'module' && this.outcomes.get(job.path)?.stamps.has(file));
    return [...new Set([...jobs.map((job) => job.path), ...(this.open.get(file)?.modules ?? [])])];
  }

  /** The folders that may call a module: those whose saved text names it, and all with unsaved text. */
  callersOf(folder: string): string[] {
    return [...new Set([...this.search(path.join(folder, 'any'), mayCall(folder)), ...this.openModules()])];
  }

  /** Likewise, the folders that may read a template. */
  readersOf(template: string): string[] {
    return [...new Set([...this.search(template, mayRead(template)), ...this.openModules()])];
  }

  private search(near: string, sieve: Sieve): Set<string> {
    const { disk } = this.files;
    return sift(disk, filesAround(disk, near, this.rootOf(near)), [sieve])[0]!;
  }

  private rootOf(file: string): string | undefined {
    return this.roots.find((root) => isInside(root, file));
  }

  private concernsOpenFile({ stamps }: Outcome): boolean {
    return [...this.open.keys()].some((file) => stamps.has(file));
  }

  private jobs(): Job[] {
    const jobs = new Map<string, Job>();
    for (const file of this.open.keys()) {
      if (isForeign(path.relative(this.rootOf(file) ?? '/', file))) continue;
      const folder = path.dirname(file);
      const add = (kind: Job['kind'], at: string): void =>
        void jobs.set(at, { kind, path: at, extra: this.committed.get(at) });
      if (isConfigFile(file) || isVariablesFile(file)) add('module', folder);
      const isProjectFile = path.basename(file) === projectFileName;
      if (isJudgedAlone(file) || isProjectFile) add('file', file);
      if (isConfigFile(file) || isProjectFile) continue;
      const { modules, scripts } = this.keptReadersOf(file);
      for (const module of modules) add('module', module);
      for (const script of scripts) add('file', script);
    }
    return [...jobs.values()];
  }

  private keptReadersOf(file: string): Readers {
    let readers = this.open.get(file);
    if (readers) return readers;
    this.open.set(file, (readers = { modules: new Set(), scripts: new Set() }));
    this.addReaders(file, filesAround(this.files.disk, file, this.rootOf(file)), readers);
    return readers;
  }

  private addReaders(file: string, candidates: string[], { modules, scripts }: Readers): void {
    const { disk } = this.files;
    if (!isValuesFile(file)) for (const folder of sift(disk, candidates, [mayRead(file)])[0]!) modules.add(folder);
    for (const script of scriptsNaming(disk, candidates, [file, ...scripts])) scripts.add(script);
  }
}
