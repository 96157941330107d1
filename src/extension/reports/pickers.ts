import path from 'node:path';
import * as vscode from 'vscode';
import { configurationFolders, folderItem } from '../workspace.ts';
import { reportScheme } from './documents.ts';

/** The configuration that `fitting` picks: the nearby one if it fits, or else one of the workspace's, asking among equals. */
export async function chooseConfig(
  nearby: string | undefined,
  fitting: (folders: string[]) => string[],
): Promise<string | undefined> {
  if (nearby && fitting([nearby]).length > 0) return nearby;
  const folders = fitting(await configurationFolders());
  if (folders.length < 2) return folders[0];
  const items = folders.map(folderItem);
  return (await vscode.window.showQuickPick(items, { placeHolder: 'In which folder did Terraform run?' }))?.folder;
}

/** Asks for a file, offering the active one first. */
export async function chooseFile<T>(
  placeHolder: string,
  others: (vscode.QuickPickItem & { value: T })[] = [],
): Promise<vscode.Uri | T | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const current =
    active && active.scheme !== reportScheme
      ? [{ label: 'This file', description: path.basename(active.path), value: active }]
      : [];
  const another = { label: 'Another file…', value: undefined };
  const choice = await vscode.window.showQuickPick<vscode.QuickPickItem & { value?: vscode.Uri | T }>(
    [...current, ...others, another],
    { placeHolder },
  );
  return choice === another ? (await vscode.window.showOpenDialog({ title: placeHolder }))?.[0] : choice?.value;
}
