import path from 'node:path';
import * as vscode from 'vscode';
import { isProviderModule } from '../../provider/go/main-package.ts';

export const debugType = 'terraform-provider';
export const excludedFolders = '**/{.terraform,.terragrunt-cache,vendor,node_modules}/**';

export async function providerModules(): Promise<string[]> {
  const files = await vscode.workspace.findFiles('**/go.mod', excludedFolders);
  return files.map(({ fsPath }) => path.dirname(fsPath)).filter(isProviderModule);
}

/** Our entries in each folder's launch.json. */
export function launchEntries(): { folder: vscode.WorkspaceFolder; entry: vscode.DebugConfiguration }[] {
  return (vscode.workspace.workspaceFolders ?? []).flatMap((folder) => {
    const entries = vscode.workspace
      .getConfiguration('launch', folder)
      .get<vscode.DebugConfiguration[]>('configurations');
    return (entries ?? []).filter(({ type }) => type === debugType).map((entry) => ({ folder, entry }));
  });
}

/** In a Go project that is no provider, F5 must go straight to the Go extension, with no question about us. */
export async function offerDebugger(wanted = false): Promise<void> {
  const offered = wanted || launchEntries().length > 0 || (await providerModules()).length > 0;
  await vscode.commands.executeCommand('setContext', 'terradelve.noProvider', !offered);
}

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) {
    throw new Error(
      'Building a provider runs its code, so it needs a trusted workspace. Use "Manage Workspace Trust".',
    );
  }
}
