import { tmpdir } from 'node:os';
import * as vscode from 'vscode';
import type { Launch } from '../../debug/session/launch-arguments.ts';
import { buildProvider, compile } from '../../provider/go/build.ts';
import { BuildFailure } from '../../provider/go/compile-errors.ts';
import { delvePackage } from '../../provider/go/delve.ts';
import { mainPackageAt } from '../../provider/go/main-package.ts';
import { findGo, type Go } from '../../provider/go/tools.ts';
import { setContext } from '../commands.ts';
import type { BuildProblems } from './problems.ts';

/** Shows progress, and gives false if the user cancels. */
async function cancellable(title: string, work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
  const cancel = new AbortController();
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  try {
    await vscode.window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => cancel.abort());
      return work(cancel.signal);
    });
  } catch (error) {
    if (!cancel.signal.aborted) throw error;
  }
  return !cancel.signal.aborted;
}

/** Builds as a session would, so that the next one starts at once. */
export async function buildProviders(launch: Launch, problems: BuildProblems): Promise<void> {
  try {
    const isBuilt = await cancellable('Building the provider', async (signal) => {
      for (const main of launch.providers.map(({ folder }) => mainPackageAt(folder)))
        await buildProvider(await findGo(main.folder, launch.sessionEnv, launch.go), main, launch, signal);
    });
    if (!isBuilt) return;
    problems.show([]);
    await setContext('built', true);
    vscode.window.setStatusBarMessage('$(check) The provider is built', 5000);
  } catch (error) {
    if (!(error instanceof BuildFailure && error.errors.length)) throw error;
    problems.show(error.errors);
    await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
  }
}

export function installDelve(go: Go): Promise<boolean> {
  // With -mod=vendor in GOFLAGS, Go would download nothing.
  const args = ['install', '-mod=mod', delvePackage(go)];
  return cancellable('Installing Delve', (signal) =>
    compile(go, tmpdir(), args, signal).catch((error: Error) => {
      throw new Error(`Delve was not installed: ${error instanceof BuildFailure ? error.output : error.message}`);
    }),
  );
}
