import * as vscode from 'vscode';
import type { WorkspaceEdit } from 'vscode-languageclient';
import { hclToJsonRequest, jsonencodeRequest } from '../../server/protocol.ts';
import { editorCommand } from '../commands.ts';
import { selectedInPlace } from '../workspace.ts';
import { claimPlainFiles } from './fallback.ts';
import { Previews } from './preview.ts';
import { Server } from './server.ts';

export function registerLanguageFeatures(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): vscode.Disposable[] {
  const server = new Server(context, log);
  const previews = new Previews(context, server);
  return [
    claimPlainFiles(),
    editorCommand('previewTemplate', (editor) => previews.show(editor)),
    editorCommand('convertToJsonencode', (editor) => convertToJsonencode(server, editor)),
    editorCommand('convertHclToJson', (editor) => convertHclToJson(server, editor)),
  ];
}

async function convertToJsonencode(server: Server, { document, selection }: vscode.TextEditor): Promise<void> {
  const client = await server.start();
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
  const edit = await client.sendRequest<WorkspaceEdit>(jsonencodeRequest, params);
  await vscode.workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(edit));
}

async function convertHclToJson(server: Server, editor: vscode.TextEditor): Promise<void> {
  const text = editor.selection.isEmpty ? editor.document.getText() : selectedInPlace(editor);
  const client = await server.start();
  const content = await client.sendRequest<string>(hclToJsonRequest, { text });
  const result = await vscode.workspace.openTextDocument({ language: 'json', content });
  await vscode.window.showTextDocument(result, vscode.ViewColumn.Beside);
}
