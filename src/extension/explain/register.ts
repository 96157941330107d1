import * as vscode from 'vscode';
import { registerMoved } from '../moved/register.ts';
import { Documents } from './documents.ts';
import type { Input } from './input.ts';
import { terminalLinks } from './links.ts';
import { FailureOffer } from './terminal.ts';

/** Only registers: the log reader and the parser load with the first command that needs them. */
export function registerExplain(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): void {
  const documents = new Documents();
  const problems = vscode.languages.createDiagnosticCollection('terradelve-explain');
  const offer = new FailureOffer(log);
  const show = async (input: Input | undefined): Promise<void> => {
    if (input) await (await import('./explanation.ts')).showExplanation(input, documents, problems);
  };

  context.subscriptions.push(
    documents,
    problems,
    offer,
    registerMoved(documents),
    vscode.window.registerTerminalLinkProvider(terminalLinks(offer)),
    vscode.commands.registerCommand('terradelve.explainOutput', async (file: unknown) => {
      const { chooseInput } = await import('./input.ts');
      await show(await chooseInput(file instanceof vscode.Uri ? file : undefined, documents));
    }),
    vscode.commands.registerCommand('terradelve.explainTerminal', async (terminal?: vscode.Terminal) => {
      const run = offer.take(terminal);
      await show(run && (await import('./input.ts')).textInput('Terminal.log', run.text, documents, run.folder));
    }),
    vscode.commands.registerCommand('terradelve.debugCrash', debugCrash),
    // Findings are about one past run: they go with the report, or when the user acts on them.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && document.uri.scheme === 'file') problems.delete(document.uri);
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (closed.some(({ label }) => label === 'Explanation.terradelve')) problems.clear();
    }),
  );
}

async function debugCrash({ uri, range }: vscode.Location): Promise<void> {
  const isThere = (breakpoint: vscode.Breakpoint): boolean =>
    breakpoint instanceof vscode.SourceBreakpoint &&
    breakpoint.enabled &&
    breakpoint.location.uri.fsPath === uri.fsPath &&
    breakpoint.location.range.start.line === range.start.line;
  if (!vscode.debug.breakpoints.some(isThere))
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(new vscode.Location(uri, range.start))]);
  await vscode.commands.executeCommand('terradelve.debugProvider', uri);
}
