import path from 'node:path';
import * as vscode from 'vscode';
import { readLaunch, type LaunchArguments } from '../../debug/session/launch-arguments.ts';
import { mainPackageAt } from '../../provider/go/main-package.ts';
import { DelveNeeded, delvePackage, findCli, findDelve, findGo, type Go } from '../../provider/go/tools.ts';
import { asPlainText } from '../notifications.ts';
import { Targets } from './targets.ts';
import { requireTrust } from './workspace.ts';

export type Configuration = vscode.DebugConfiguration & LaunchArguments & { cliName?: string };

/** Adds what the settings say, and the provider's folder. Gives nothing if the user cancels. */
export async function withProvider<T extends LaunchArguments>(
  given: T,
  folder: vscode.WorkspaceFolder | undefined,
  memory: vscode.Memento,
): Promise<(T & { provider: string[] }) | undefined> {
  requireTrust();
  const settings = vscode.workspace.getConfiguration('terradelve.debug', folder);
  const absolute = (file: string): string => path.resolve(folder?.uri.fsPath ?? '', file);
  const program = (choice?: string): string | undefined =>
    choice && /[/\\]/.test(choice) ? absolute(choice) : choice || undefined;
  const provider = given.provider ?? (await new Targets(memory).provider());
  if (!provider) return undefined;
  return {
    ...given,
    provider: [provider].flat().map(absolute),
    config: given.config && absolute(given.config),
    envFile: given.envFile && absolute(given.envFile),
    go: program(given.go ?? settings.get('goPath')),
    dlv: program(given.dlv ?? settings.get('delvePath')),
    cli: program(given.cli ?? settings.get('cli')),
    buildFlags: given.buildFlags ?? settings.get('buildFlags'),
    unoptimized: given.unoptimized ?? settings.get('unoptimized'),
  };
}

/** Fills in all that a launch configuration leaves out. A failure is one message, and gives nothing. */
export async function completeLaunch(
  given: Configuration,
  folder: vscode.WorkspaceFolder | undefined,
  memory: vscode.Memento,
): Promise<Configuration | undefined> {
  let go: Go | undefined;
  try {
    const launch = await withProvider(given, folder, memory);
    if (!launch) return undefined;
    const [first = ''] = launch.provider;
    const config =
      launch.config ?? (launch.test ? first : await new Targets(memory).configuration(mainPackageAt(first)));
    if (!config) return undefined;
    // The adapter checks these too, but its message could have no button.
    const { sessionEnv } = readLaunch({ ...launch, config });
    go = await findGo(launch.test ? first : mainPackageAt(first).folder, sessionEnv, launch.go);
    await findDelve(go, launch.dlv);
    const cliName = findCli(sessionEnv, launch.cli).name;
    // A test prints in the Debug Console. Otherwise the user goes to the terminal next.
    return {
      internalConsoleOptions: launch.test ? 'openOnSessionStart' : 'neverOpen',
      ...launch,
      config,
      cliName,
      ownTerminal: true,
    };
  } catch (error) {
    void report(error as Error, error instanceof DelveNeeded ? go : undefined);
    return undefined;
  }
}

async function report({ message }: Error, installer: Go | undefined): Promise<void> {
  const install = await vscode.window.showErrorMessage(asPlainText(message), ...(installer ? ['Install Delve'] : []));
  if (!install || !installer) return;
  const execution = new vscode.ProcessExecution(installer.program, ['install', delvePackage]);
  await vscode.tasks.executeTask(
    new vscode.Task({ type: 'process' }, vscode.TaskScope.Workspace, 'Install Delve', 'Terradelve', execution),
  );
}
