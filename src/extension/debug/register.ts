import * as vscode from 'vscode';
import { captureReattach } from './capture.ts';
import { plainLaunch, registerCommands } from './commands.ts';
import { lenses } from './lenses.ts';
import { BuildProblems } from './problems.ts';
import { Sessions } from './sessions.ts';
import { debugType, offerDebugger } from './workspace.ts';

export function registerDebugging({ subscriptions, workspaceState }: vscode.ExtensionContext): void {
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
