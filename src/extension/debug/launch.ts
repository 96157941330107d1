import path from 'node:path';
import * as vscode from 'vscode';
import { readLaunch } from '../../debug/session/launch-arguments.ts';
import { DelveNeeded, findDelve } from '../../provider/go/delve.ts';
import { mainPackageAt } from '../../provider/go/main-package.ts';
import { findCli, findGo } from '../../provider/go/tools.ts';
import { Mendable } from '../notifications.ts';
import { buildProviders, installDelve } from './build.ts';
import type { Configuration } from './entries.ts';
import type { BuildProblems } from './problems.ts';
import { withSettings } from './settings.ts';
import { Targets } from './targets.ts';

/** Fills in all that a launch configuration leaves out. Gives nothing if no session is to start. */
export async function completeLaunch(
  given: Configuration,
  folder: vscode.WorkspaceFolder | undefined,
  memory: vscode.Memento,
  problems: BuildProblems,
): Promise<Configuration | undefined> {
  const targets = new Targets(memory);
  const provider = given.provider ?? (await targets.provider());
  if (!provider) return undefined;
  const launch = withSettings({ ...given, provider }, folder);
  const checked = readLaunch(launch);
  if (launch.buildOnly) return void (await buildProviders(checked, problems));

  const first = launch.provider[0]!;
  const main = launch.test ? undefined : mainPackageAt(first);
  const config = launch.config ?? (main ? await targets.configuration(main) : first);
  if (!config) return undefined;

  // The adapter checks these too, but its message could have no button.
  const cliName = findCli(checked.sessionEnv, launch.cli).name;
  const go = await findGo(main?.folder ?? first, checked.sessionEnv, launch.go);
  await findDelve(go, launch.dlv).catch((error: Error) => {
    if (!(error instanceof DelveNeeded)) throw error;
    throw new Mendable(error.message, 'Install Delve', async () => {
      if (await installDelve(go)) await vscode.debug.startDebugging(folder, { ...launch, config });
    });
  });
  return {
    // A test prints in the Debug Console. Otherwise the user goes to the terminal next.
    internalConsoleOptions: launch.test ? 'openOnSessionStart' : 'neverOpen',
    ...launch,
    name: launch.name || path.basename(main?.moduleFolder ?? first),
    config,
    cliName,
    ownTerminal: true,
  };
}
