import * as vscode from 'vscode';
import { readLaunch, type LaunchArguments } from '../../debug/session/launch-arguments.ts';
import { buildProvider } from '../../provider/go/build.ts';
import { BuildFailure } from '../../provider/go/compile-errors.ts';
import { mainPackageAt } from '../../provider/go/main-package.ts';
import { findGo } from '../../provider/go/tools.ts';
import { withProvider } from './launch.ts';
import type { BuildProblems } from './problems.ts';

/** Builds as a session would, so that the next one starts at once. */
export async function buildForDebugging(memory: vscode.Memento, problems: BuildProblems): Promise<void> {
  const given = await withProvider<LaunchArguments>({}, vscode.workspace.workspaceFolders?.[0], memory);
  if (!given) return;
  await vscode.workspace.saveAll();
  const main = mainPackageAt(given.provider[0]!);
  const cancel = new AbortController();
  const options = { location: vscode.ProgressLocation.Notification, title: 'Building the provider', cancellable: true };
  try {
    await vscode.window.withProgress(options, async (_, token) => {
      token.onCancellationRequested(() => cancel.abort());
      await buildProvider(
        await findGo(main.folder, readLaunch(given).sessionEnv, given.go),
        main,
        given,
        cancel.signal,
      );
    });
    problems.show([]);
    vscode.window.setStatusBarMessage('$(check) The provider is built', 5000);
  } catch (error) {
    if (cancel.signal.aborted) return;
    if (!(error instanceof BuildFailure && error.errors.length)) throw error;
    problems.show(error.errors);
    await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
  }
}
