import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { printedReattach } from '../../provider/reattach.ts';
import { debugType } from './entries.ts';

/** Reading a terminal copies all its output to us, so only commands that may start a provider are read. */
const mayStartProvider = /dlv|debug|provider|\b(?:go|make|task|just)\b|(?:^|\s)\.{1,2}[/\\]/i;
const longestLine = 4000;

/** Takes a program's output in pieces, and offers a terminal for each TF_REATTACH_PROVIDERS line in it. */
function watcher(): (text: string) => void {
  let pending = '';
  return (text) => {
    const lines = (pending + text).split('\n');
    pending = lines.pop()!.slice(-longestLine);
    for (const line of lines) {
      const value = line.includes('TF_REATTACH_PROVIDERS') && printedReattach(stripVTControlCharacters(line));
      if (value) void offerTerminal(value);
    }
  };
}

async function offerTerminal(value: string): Promise<void> {
  if (!(await vscode.window.showInformationMessage('A provider is waiting for Terraform.', 'Open a Terminal for It')))
    return;
  vscode.window
    .createTerminal({ name: 'Reattached provider', env: { TF_REATTACH_PROVIDERS: value }, isTransient: true })
    .show();
}

/** For providers that the user started in some other way. */
export function captureReattach(): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugAdapterTrackerFactory('*', {
      createDebugAdapterTracker({ type }) {
        if (type === debugType) return undefined;
        const read = watcher();
        return {
          onDidSendMessage: ({ event, body }: { event?: string; body: { output: string } }) =>
            event === 'output' && read(body.output),
        };
      },
    }),
    vscode.window.onDidStartTerminalShellExecution(async ({ execution }) => {
      if (!mayStartProvider.test(execution.commandLine.value)) return;
      const read = watcher();
      for await (const text of execution.read()) read(text);
    }),
  ];
}
