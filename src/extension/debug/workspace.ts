import * as vscode from 'vscode';
import { isProviderModule } from '../../provider/go/main-package.ts';
import { setContext } from '../commands.ts';
import { Mendable } from '../notifications.ts';
import { foldersWith } from '../workspace.ts';
import { launchEntries } from './entries.ts';

export const providerModules = async (): Promise<string[]> => (await foldersWith('go.mod')).filter(isProviderModule);

/** In a Go project that is no provider, F5 must go straight to the Go extension, with no question about us. */
export async function offerDebugger(wanted = false): Promise<void> {
  const offered = wanted || launchEntries().length > 0 || (await providerModules()).length > 0;
  await setContext('noProvider', !offered);
}

export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new Mendable(
    'Building a provider runs its code, so it needs a trusted workspace.',
    'Manage Workspace Trust',
    () => vscode.commands.executeCommand('workbench.trust.manage'),
  );
}
