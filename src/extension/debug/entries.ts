import * as vscode from 'vscode';
import type { LaunchArguments } from '../../debug/session/launch-arguments.ts';

export const debugType = 'terraform-provider';

export interface Configuration extends vscode.DebugConfiguration, LaunchArguments {
  /** What Run Plan types. */
  cliName?: string;
  /** No session starts. A build goes the way of a launch, since only VS Code can fill in an entry's variables. */
  buildOnly?: boolean;
}

/** All else is found in the workspace, and the session takes its provider's name. */
export const plainLaunch: Configuration = { type: debugType, request: 'launch', name: '' };

export interface LaunchEntry {
  folder?: vscode.WorkspaceFolder;
  entry: Configuration;
}

/** Our entries in each folder's launch.json, in the workspace's file and in the user's settings. */
export function launchEntries(): LaunchEntry[] {
  const { workspaceFolders = [], workspaceFile } = vscode.workspace;
  const inspect = (folder?: vscode.WorkspaceFolder): Partial<Record<string, unknown>> =>
    vscode.workspace.getConfiguration('launch', folder).inspect('configurations') ?? {};
  const ours = (entries: unknown, folder?: vscode.WorkspaceFolder): LaunchEntry[] =>
    ((entries ?? []) as Configuration[]).filter(({ type }) => type === debugType).map((entry) => ({ folder, entry }));
  const { workspaceValue, globalValue } = inspect();
  return [
    ...workspaceFolders.flatMap((folder) => ours(inspect(folder).workspaceFolderValue, folder)),
    ...ours(workspaceFile && workspaceValue),
    ...ours(globalValue, workspaceFolders[0]),
  ];
}
