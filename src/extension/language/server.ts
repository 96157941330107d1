import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node.js';
import { templateGlobs, terraformGlobs } from '../../analysis/file-kinds.ts';
import { givesValues, hostOf, mayPassValues } from '../../invocations/file-names.ts';

const matches = (globs: string[], document: vscode.TextDocument): boolean =>
  vscode.languages.match(
    globs.map((pattern) => ({ pattern })),
    document,
  ) > 0;

/** The language server, which starts with the first document or command that needs it. */
export class Server {
  private client?: Promise<LanguageClient>;
  private hasModules?: Thenable<boolean>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const consider = (document: vscode.TextDocument): void => {
      if (this.client || document.uri.scheme !== 'file') return;
      this.isRelevant(document)
        .then((relevant) => {
          if (!relevant || this.client) return undefined;
          log.info(`Starting the language server for ${document.fileName}`);
          return this.start();
        })
        .catch((error: Error) => log.error(error));
    };
    // Editors, not documents: other extensions open files unseen.
    const considerShown = (): void => vscode.window.visibleTextEditors.forEach(({ document }) => consider(document));
    considerShown();
    context.subscriptions.push(
      vscode.window.onDidChangeVisibleTextEditors(considerShown),
      vscode.workspace.onDidChangeTextDocument(considerShown),
    );
  }

  start(): Promise<LanguageClient> {
    return (this.client ??= import('./client.ts').then(({ startClient }) => startClient(this.context, this.log)));
  }

  private async isRelevant(document: vscode.TextDocument): Promise<boolean> {
    if (matches(terraformGlobs, document)) return true;
    if (hostOf(document.fileName)) {
      const text = document.getText();
      if (mayPassValues(document.fileName, text)) return true;
      // It may still be a part of a pipeline, or a template.
      if (!givesValues(text) && !/\$\{(?!\{)/.test(text)) return false;
    } else if (!matches(templateGlobs, document) || matches(['**/.vscode/*'], document)) return false;
    this.hasModules ??= vscode.workspace.findFiles('**/*.{tf,tofu}', '**/node_modules', 1).then((found) => !!found[0]);
    return this.hasModules;
  }
}
