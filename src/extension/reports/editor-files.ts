import * as fs from 'node:fs';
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

/** A file's text where the editor holds a newer one than the disk. */
export function unsavedText(uri: vscode.Uri): string | undefined {
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  return document && (document.isDirty || uri.scheme !== 'file') ? document.getText() : undefined;
}

export const wholeLine = (uri: vscode.Uri, line: number): vscode.Location =>
  new vscode.Location(uri, new vscode.Range(line - 1, 0, line - 1, 10_000));
