import * as vscode from 'vscode';
import { command } from '../../commands.ts';
import type { Sessions } from '../sessions.ts';
import { ask, CallTree, type CallRow } from './tree.ts';

const scheme = 'terradelve-call';

export function registerTimeline(sessions: Sessions): vscode.Disposable[] {
  const tree = new CallTree();
  /** The sides of the open diffs. They are virtual documents, which VS Code never writes to disk. */
  const texts = new Map<string, string>();
  let shown = 0;

  async function showCall({ session, call }: CallRow): Promise<void> {
    const { resource, inputName, input, output } = await ask(session, 'terradelve/call', { id: call.id });
    const [left, right] = [input, output].map((text) => {
      const uri = vscode.Uri.from({ scheme, path: `/${++shown}.terradelve-call` });
      texts.set(uri.toString(), text);
      return uri;
    });
    await vscode.commands.executeCommand(
      'vscode.diff',
      left,
      right,
      `${call.operation} ${resource}: ${inputName} ↔ result`,
      { preserveFocus: true },
    );
  }

  return [
    vscode.window.registerTreeDataProvider('terradelve.calls', tree),
    sessions.onCalls(({ session, ...event }) => tree.add(session, event)),
    vscode.debug.onDidTerminateDebugSession((session) => tree.remove(session)),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: (uri) => texts.get(uri.toString()) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
    command('showCall', showCall),
    command('replayCall', replayCall),
  ];
}

async function replayCall({ session, call, resource }: CallRow): Promise<void> {
  if (!call.onlyReads) {
    const detail =
      'The provider will run it again with the same credentials, outside Terraform. The state will not record the result.';
    const question = `Replay the ${call.operation} of ${resource}? It can change real infrastructure.`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Replay'))) return;
  }
  await vscode.workspace.saveAll();
  await ask(session, 'terradelve/replay', { id: call.id, confirm: resource });
}
