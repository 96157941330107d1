import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Configuration } from './entries.ts';

type Folder = vscode.WorkspaceFolder | undefined;

function absolute(file: string, folder: Folder): string {
  const root = (folder ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath ?? '';
  // VS Code fills in no variable in a setting.
  return path.resolve(root, file.replace(/^~(?=[/\\])/, homedir).replace(/^\$\{workspaceFolder\}/, '.'));
}

/** A bare name stays, to be sought on PATH. */
const program = (choice: string | undefined, folder: Folder): string | undefined =>
  choice && /[/\\]/.test(choice) ? absolute(choice, folder) : choice || undefined;

/** Makes the paths absolute, and adds the settings of the provider's own workspace folder. */
export function withSettings(
  given: Configuration & { provider: string | string[] },
  folder: Folder,
): Configuration & { provider: string[] } {
  const provider = [given.provider].flat().map((each) => absolute(each, folder));
  const home = (provider[0] && vscode.workspace.getWorkspaceFolder(vscode.Uri.file(provider[0]))) || folder;
  const settings = vscode.workspace.getConfiguration('terradelve.debug', home);
  return {
    ...given,
    provider,
    config: given.config && absolute(given.config, folder),
    envFile: given.envFile && absolute(given.envFile, folder),
    go: program(given.go, folder) ?? program(settings.get('goPath'), home),
    dlv: program(given.dlv, folder) ?? program(settings.get('delvePath'), home),
    cli: program(given.cli, folder) ?? program(settings.get('cli'), home),
    buildFlags: given.buildFlags ?? settings.get('buildFlags'),
    unoptimized: given.unoptimized ?? settings.get('unoptimized'),
  };
}
