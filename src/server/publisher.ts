import { pathToFileURL } from 'node:url';
import { DiagnosticSeverity, type Connection, type Diagnostic as LspDiagnostic } from 'vscode-languageserver';
import type { Analyzer } from '../analysis/analyzer.ts';
import type { Diagnostic } from '../analysis/diagnostic.ts';
import { pageOf } from '../analysis/rule-pages.ts';
import type { Documents } from './documents.ts';

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Work that waits until the quick findings are out. It gives true when they may have changed. */
type SlowTask = () => Promise<boolean>;

/** Pushes diagnostics as soon as the waiting messages have been read, one run at a time. */
export class Publisher {
  private byFile = new Map<string, Diagnostic[]>();
  private readonly sent = new Map<string, string>();
  /** Files whose client expects an answer, even an unchanged one. */
  private edited = new Set<string>();
  private isStale = false;
  /** The slow tasks under way, and whether anything has happened since each began. */
  private readonly busy = new Map<SlowTask, boolean>();
  private running?: Promise<void>;

  constructor(
    private readonly connection: Connection,
    private readonly documents: Documents,
    private readonly analyzer: Analyzer,
    private readonly slowTasks: SlowTask[],
  ) {}

  schedule(editedFile?: string): void {
    if (editedFile) this.edited.add(editedFile);
    this.isStale = true;
    this.running ??= this.run();
  }

  async settled(): Promise<void> {
    await this.running;
  }

  diagnosticsIn(file: string): Diagnostic[] {
    return this.byFile.get(file) ?? [];
  }

  toLsp({ range, severity, rule, message, related }: Diagnostic): LspDiagnostic {
    return {
      range,
      severity: severities[severity],
      source: 'Terradelve',
      code: rule,
      codeDescription: { href: pathToFileURL(pageOf(rule)).href },
      message,
      relatedInformation: related.map((place) => ({
        location: this.documents.location(place),
        message: place.message,
      })),
    };
  }

  private async run(): Promise<void> {
    while (this.isStale) {
      await new Promise(setImmediate);
      this.isStale = false;
      try {
        const { diagnostics, failures } = await this.analyzer.session.diagnose();
        for (const failure of failures) this.connection.console.error(failure);
        // An edit that came in meanwhile has moved the text under these.
        if (!this.isStale) this.publish(diagnostics);
      } catch (error) {
        this.connection.console.error(String((error as Error).stack));
      }
    }
    this.running = undefined;
    this.followUp();
  }

  private publish(diagnostics: Diagnostic[]): void {
    this.byFile = new Map();
    for (const diagnostic of diagnostics) {
      const list = this.byFile.get(diagnostic.file);
      if (list) list.push(diagnostic);
      else this.byFile.set(diagnostic.file, [diagnostic]);
    }
    for (const file of new Set([...this.edited, ...this.byFile.keys(), ...this.sent.keys()])) {
      const list = (this.byFile.get(file) ?? []).map((diagnostic) => this.toLsp(diagnostic));
      const json = JSON.stringify(list);
      if (json === this.sent.get(file) && !this.edited.has(file)) continue;
      if (list.length) this.sent.set(file, json);
      else this.sent.delete(file);
      const version = this.documents.at(file)?.version;
      void this.connection.sendDiagnostics({ uri: this.documents.uriOf(file), version, diagnostics: list });
    }
    this.edited = new Set();
  }

  /** Starts the slow work that is not already going on. */
  private followUp(): void {
    for (const task of this.slowTasks) {
      const isBusy = this.busy.has(task);
      this.busy.set(task, isBusy);
      if (isBusy) continue;
      task()
        .then((hasNews) => hasNews || this.busy.get(task))
        .finally(() => this.busy.delete(task))
        .then((isDue) => isDue && this.schedule())
        .catch((error: Error) => this.connection.console.error(String(error.stack)));
    }
  }
}
