import path from 'node:path';
import * as vscode from 'vscode';
import { captureReattach } from './capture.ts';
import { plainLaunch, registerCommands } from './commands.ts';
import { configurationFiles, implementations } from './implementation.ts';
import { lenses } from './lenses.ts';
import { BuildProblems } from './problems.ts';
import { Sessions } from './sessions.ts';
import { registerTimeline } from './timeline/register.ts';
import { debugType, offerDebugger } from './workspace.ts';

export function registerDebugging({ subscriptions, workspaceState, extensionPath }: vscode.ExtensionContext): void {
  const problems = new BuildProblems();
  const sessions = new Sessions(problems);
  const isGo = ({ languageId }: vscode.TextDocument): boolean => languageId === 'go';
  let offered = vscode.workspace.textDocuments.some(isGo) ? offerDebugger() : undefined;

  subscriptions.push(
    problems,
    sessions,
    ...registerCommands(workspaceState, sessions, problems),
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
      resolveDebugConfigurationWithSubstitutedVariables: async (folder, given) =>
        (await import('./launch.ts')).completeLaunch(given, folder, workspaceState),
    }),
  );
}
