import path from 'node:path';
import * as vscode from 'vscode';

export const workspaceFolders = (): string[] => vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];

/** The workspace's own folders that hold a file with such a name. */
export async function foldersWith(name: string): Promise<string[]> {
  const downloaded = '**/{.terraform,.terragrunt-cache,vendor,node_modules}/**';
  const files = await vscode.workspace.findFiles(`**/${name}`, downloaded);
  return [...new Set(files.map(({ fsPath }) => path.dirname(fsPath)))].sort();
}

export const configurationFolders = (): Promise<string[]> => foldersWith('*.{tf,tofu,tf.json,tofu.json}');

/** A quick pick's row. For a root of the workspace, `asRelativePath` would give the whole path. */
export function folderItem(folder: string): vscode.QuickPickItem & { folder: string } {
  const root = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.fsPath === folder);
  return { label: root?.name ?? vscode.workspace.asRelativePath(folder), folder };
}

/** The selection, after a blank line for each line above it, so that line numbers hold. */
export const selectedInPlace = ({ document, selection }: vscode.TextEditor): string =>
  '\n'.repeat(selection.start.line) + document.getText(selection);
