import * as fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { Files } from '../../analysis/files.ts';
import { placeOf } from '../../analysis/positions.ts';
import type { Location } from '../../module/files.ts';
import type { Workspace } from '../../module/workspace.ts';

/** The files as the editor shows them, unsaved text included. */
export function editorWorkspace(): Workspace {
  const files = new Files(fs);
  for (const document of vscode.workspace.textDocuments) {
    if (document.isDirty && document.uri.scheme === 'file') files.setText(document.fileName, document.getText());
  }
  return files.snapshot().workspace;
}

export function editorLocation(location: Location, workspace: Workspace): vscode.Location {
  const { start, end } = placeOf(location, workspace).range;
  return new vscode.Location(
    vscode.Uri.file(location.file),
    new vscode.Range(start.line, start.character, end.line, end.character),
  );
}

export const workspaceFolders = (): string[] => vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];

/** The configuration that `fitting` picks: the nearby one if it fits, or else one of the workspace's, asking among equals. */
export async function chooseConfig(
  nearby: string | undefined,
  fitting: (folders: string[]) => string[],
): Promise<string | undefined> {
  if (nearby && fitting([nearby]).length > 0) return nearby;
  const files = await vscode.workspace.findFiles(
    '**/*.{tf,tofu,tf.json}',
    '**/{.terraform,.terragrunt-cache,node_modules}/**',
  );
  const folders = fitting([...new Set(files.map((file) => path.dirname(file.fsPath)))].sort());
  if (folders.length < 2) return folders[0];
  const items = folders.map((folder) => ({ label: vscode.workspace.asRelativePath(folder), folder }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'In which folder did Terraform run?' }))?.folder;
}

/** Asks for a file, offering the active one first. */
export async function chooseFile<T>(
  placeHolder: string,
  others: (vscode.QuickPickItem & { value: T })[] = [],
): Promise<vscode.Uri | T | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const current =
    active && active.scheme !== 'terradelve'
      ? [{ label: 'This file', description: path.basename(active.path), value: active }]
      : [];
  const another = { label: 'Another file…', value: undefined };
  const choice = await vscode.window.showQuickPick<vscode.QuickPickItem & { value?: vscode.Uri | T }>(
    [...current, ...others, another],
    { placeHolder },
  );
  return choice === another ? (await vscode.window.showOpenDialog({ title: placeHolder }))?.[0] : choice?.value;
}

/** A file's text where the editor holds a newer one than the disk. */
export function unsavedText(uri: vscode.Uri): string | undefined {
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  return document && (document.isDirty || uri.scheme !== 'file') ? document.getText() : undefined;
}
