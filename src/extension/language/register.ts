import * as vscode from 'vscode';
import type { WorkspaceEdit } from 'vscode-languageclient';
import { hclToJsonRequest, jsonencodeRequest } from '../../server/protocol.ts';
import { asPlainText } from '../notifications.ts';
import { claimPlainFiles } from './fallback.ts';
import { Previews } from './preview.ts';
import { Server } from './server.ts';

export function registerLanguageFeatures(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): void {
  const server = new Server(context, log);
  const previews = new Previews(context, server);
  context.subscriptions.push(
    claimPlainFiles(),
    editorCommand('terradelve.previewTemplate', (editor) => previews.show(editor)),
    editorCommand('terradelve.convertToJsonencode', (editor) => convertToJsonencode(server, editor)),
    editorCommand('terradelve.convertHclToJson', (editor) => convertHclToJson(server, editor)),
  );
}

function editorCommand(name: string, run: (editor: vscode.TextEditor) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (uri?: unknown) => {
    // Menus pass their file, which need not be the one with the focus.
    const active = vscode.window.activeTextEditor;
    const isOther = uri instanceof vscode.Uri && uri.toString() !== active?.document.uri.toString();
    const editor = isOther ? await vscode.window.showTextDocument(uri) : active;
    try {
      if (!editor) throw new Error('Open a file first.');
      await run(editor);
    } catch (error) {
      void vscode.window.showWarningMessage(asPlainText((error as Error).message));
    }
  });
}

async function convertToJsonencode(server: Server, { document, selection }: vscode.TextEditor): Promise<void> {
  const client = await server.start();
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
  const edit = await client.sendRequest<WorkspaceEdit>(jsonencodeRequest, params);
  await vscode.workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(edit));
}

async function convertHclToJson(server: Server, { document, selection }: vscode.TextEditor): Promise<void> {
  // Blank lines stand for those above a selection, so that an error names the right line.
  const text = selection.isEmpty ? document.getText() : '\n'.repeat(selection.start.line) + document.getText(selection);
  const client = await server.start();
  const content = await client.sendRequest<string>(hclToJsonRequest, { text });
  const result = await vscode.workspace.openTextDocument({ language: 'json', content });
  await vscode.window.showTextDocument(result, vscode.ViewColumn.Beside);
}
