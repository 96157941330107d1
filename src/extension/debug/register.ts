import path from 'node:path';
import * as vscode from 'vscode';
import { reportingFailure } from '../notifications.ts';
import { captureReattach } from './capture.ts';
import { registerCommands } from './commands.ts';
import { debugType, plainLaunch } from './entries.ts';
import { configurationFiles, implementations } from './implementation.ts';
import { lenses } from './lenses.ts';
import { BuildProblems } from './problems.ts';
import { Sessions } from './sessions.ts';
import { registerTimeline } from './timeline/register.ts';
import { offerDebugger, requireTrust } from './workspace.ts';

export function registerDebugging({ workspaceState, extensionPath }: vscode.ExtensionContext): vscode.Disposable[] {
  const problems = new BuildProblems();
  const sessions = new Sessions(problems);
  const isGo = ({ languageId }: vscode.TextDocument): boolean => languageId === 'go';
  let offered = vscode.workspace.textDocuments.some(isGo) ? offerDebugger() : undefined;

  return [
    problems,
    sessions,
    ...registerCommands(workspaceState, sessions),
    ...captureReattach(),
    vscode.workspace.onDidOpenTextDocument((document) => isGo(document) && (offered ??= offerDebugger())),
    vscode.languages.registerCodeLensProvider({ scheme: 'file', language: 'go' }, lenses),
    // The manifest's `runtime` would load the adapter with require(), which cannot take an ES module.
    vscode.debug.registerDebugAdapterDescriptorFactory(debugType, {
      createDebugAdapterDescriptor: () =>
        new vscode.DebugAdapterExecutable(process.execPath, [path.join(extensionPath, 'dist', 'cli.js'), 'dap'], {
          env: { ELECTRON_RUN_AS_NODE: '1' },
        }),
    }),
    ...registerTimeline(sessions),
    vscode.languages.registerDefinitionProvider(configurationFiles, implementations),
    vscode.languages.registerImplementationProvider(configurationFiles, implementations),
    vscode.debug.registerDebugConfigurationProvider(debugType, {
      // F5 without a launch.json gives an empty object.
      async resolveDebugConfiguration(_, given) {
        await offerDebugger(true);
        return { ...plainLaunch, ...(given as object) };
      },
      resolveDebugConfigurationWithSubstitutedVariables: (folder, given) =>
        reportingFailure(async () => {
          requireTrust();
          return (await import('./launch.ts')).completeLaunch(given, folder, workspaceState, problems);
        }),
    }),
  ];
}
