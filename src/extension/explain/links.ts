import * as vscode from 'vscode';
import { workspaceFolders } from '../workspace.ts';
import type { FailureOffer } from './terminal.ts';

type Link = vscode.TerminalLink & { open(): Thenable<unknown> };

/** Links a stack trace's frames to the workspace's source, and an error that we can explain to its explanation. */
export function terminalLinks(offer: FailureOffer): vscode.TerminalLinkProvider<Link> {
  return {
    async provideTerminalLinks({ line, terminal }) {
      const error = offer.has(terminal) ? /(?:Error|panic): .*\S/.exec(line) : null;
      if (error) {
        const open = (): Thenable<unknown> => vscode.commands.executeCommand('terradelve.explainTerminal', terminal);
        return [{ startIndex: error.index, length: error[0].length, tooltip: 'Explain this failure', open }];
      }
      const frame = /(\S+\.go):(\d+)/.exec(line.slice(0, 2000));
      if (!frame) return [];
      const [{ ProviderSources }, { editorWorkspace }] = await Promise.all([
        import('../../logs/sources.ts'),
        import('../reports/editor-files.ts'),
      ]);
      const file = new ProviderSources(editorWorkspace(), workspaceFolders()).locate(frame[1]!);
      if (!file) return [];
      const start = new vscode.Position(Math.max(0, Number(frame[2]) - 1), 0);
      const open = (): Thenable<unknown> =>
        vscode.window.showTextDocument(vscode.Uri.file(file), { selection: new vscode.Range(start, start) });
      return [{ startIndex: frame.index, length: frame[0].length, tooltip: "Open the provider's source", open }];
    },
    async handleTerminalLink(link) {
      await link.open();
    },
  };
}
