import * as vscode from 'vscode';
import { command, fileCommand } from '../commands.ts';
import type { Documents } from '../reports/documents.ts';
import type { Input } from './input.ts';
import { terminalLinks } from './links.ts';
import { FailureOffer } from './terminal.ts';

export function registerExplain(documents: Documents, log: vscode.LogOutputChannel): vscode.Disposable[] {
  const problems = vscode.languages.createDiagnosticCollection('terradelve-explain');
  const offer = new FailureOffer(log);
  const show = async (input: Input | undefined): Promise<void> => {
    if (input) await (await import('./explanation.ts')).showExplanation(input, documents, problems);
  };

  return [
    problems,
    offer,
    vscode.window.registerTerminalLinkProvider(terminalLinks(offer)),
    fileCommand('explainOutput', async (file) => show(await (await import('./input.ts')).chooseInput(file, documents))),
    command('explainTerminal', async (terminal?: vscode.Terminal) => {
      const run = offer.take(terminal);
      await show(run && (await import('./input.ts')).textInput('Terminal.log', run.text, documents, run.folder));
    }),
    command('debugCrash', debugCrash),
    // Findings are about one past run: they go with the report, or when the user acts on them.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && document.uri.scheme === 'file') problems.delete(document.uri);
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (closed.some(({ label }) => label === 'Explanation.terradelve')) problems.clear();
    }),
  ];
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
