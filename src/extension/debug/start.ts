import * as vscode from 'vscode';
import { launchEntries, plainLaunch, type Configuration, type LaunchEntry } from './entries.ts';
import { offerDebugger, requireTrust } from './workspace.ts';

export async function start({ folder, entry }: LaunchEntry): Promise<void> {
  requireTrust();
  await offerDebugger(true);
  await vscode.debug.startDebugging(folder, entry);
}

/** Starts one of the user's launch entries that `fits`, with these changes, or else a plain launch. */
export async function startEntry(
  changes: Partial<Configuration> = {},
  fits: (entry: Configuration) => boolean = () => true,
): Promise<void> {
  requireTrust();
  const entries = launchEntries()
    .filter(({ entry }) => fits(entry))
    .map((each) => ({ ...each, label: each.entry.name, description: each.folder?.name }));
  const chosen: LaunchEntry | undefined =
    entries.length > 1
      ? await vscode.window.showQuickPick(entries, {
          title: 'Terradelve',
          placeHolder: 'Choose a launch configuration',
        })
      : (entries[0] ?? { folder: vscode.workspace.workspaceFolders?.[0], entry: plainLaunch });
  if (chosen) await start({ ...chosen, entry: { ...chosen.entry, ...changes } });
}
