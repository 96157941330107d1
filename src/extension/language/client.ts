import * as vscode from 'vscode';
import {
  LanguageClient,
  RevealOutputChannelOn,
  ShowMessageNotification,
  TransportKind,
} from 'vscode-languageclient/node.js';
import { editedGlobs } from '../../analysis/file-kinds.ts';
import { trustNotification } from '../../server/protocol.ts';
import { asPlainText } from '../notifications.ts';

/** Starts `terradelve lsp` on the editor's own Node. */
export async function startClient(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<LanguageClient> {
  const client = new LanguageClient(
    'terradelve',
    'Terradelve',
    { module: context.asAbsolutePath('dist/cli.js'), args: ['lsp'], transport: TransportKind.stdio },
    {
      // By name, since the language id depends on which other extensions are installed.
      documentSelector: [
        ...editedGlobs.map((pattern) => ({ scheme: 'file', pattern })),
        // A script with a shebang may have any name.
        { scheme: 'file', language: 'shellscript' },
      ],
      initializationOptions: () => ({ trusted: vscode.workspace.isTrusted }),
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  context.subscriptions.push(
    client,
    vscode.workspace.onDidGrantWorkspaceTrust(() => client.sendNotification(trustNotification)),
  );
  await client.start();
  // The server sends only warnings, and they quote the user's file names.
  client.onNotification(ShowMessageNotification.type, ({ message }) => {
    void vscode.window.showWarningMessage(asPlainText(message));
  });
  return client;
}
