import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { fileChunks } from '../../logs/read/file.ts';
import type { Documents } from '../reports/documents.ts';
import { unsavedText } from '../reports/editor-files.ts';
import { chooseFile } from '../reports/pickers.ts';
import { selectedInPlace } from '../workspace.ts';

/** Output to explain, and the document in which its lines can be shown. */
export interface Input {
  uri: vscode.Uri;
  chunks: AsyncIterable<Uint8Array> | Uint8Array[];
  /** Where the command probably ran. */
  folder?: string;
}

export function textInput(name: string, output: string, documents: Documents, folder?: string): Input {
  const text = stripVTControlCharacters(output);
  return { uri: documents.set(name, { text }), chunks: [Buffer.from(text)], folder };
}

function fileInput(uri: vscode.Uri, text = unsavedText(uri)): Input {
  const folder = uri.scheme === 'file' ? path.dirname(uri.fsPath) : undefined;
  return { uri, chunks: text === undefined ? fileChunks(uri.fsPath) : [Buffer.from(text)], folder };
}

/** The file that a menu names, the selection, or what the user picks. */
export async function chooseInput(file: vscode.Uri | undefined, documents: Documents): Promise<Input | undefined> {
  if (file) return fileInput(file);
  const editor = vscode.window.activeTextEditor;
  if (editor && !editor.selection.isEmpty) return fileInput(editor.document.uri, selectedInPlace(editor));
  const choice = await chooseFile("Where is Terraform's output?", [
    { label: 'The clipboard', value: 'clipboard' as const },
  ]);
  if (choice === 'clipboard') return textInput('Clipboard.log', await vscode.env.clipboard.readText(), documents);
  return choice && fileInput(choice);
}
