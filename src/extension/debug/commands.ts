import path from 'node:path';
import * as vscode from 'vscode';
import { enterScript, shellOf, shells } from '../../debug/commands/shells.ts';
import { command, fileCommand } from '../commands.ts';
import { plainLaunch, type Configuration } from './entries.ts';
import type { LiveSession } from './live-session.ts';
import type { Sessions } from './sessions.ts';
import { start, startEntry } from './start.ts';
import type { Targets } from './targets.ts';

const isNoTest = ({ test }: Configuration): boolean => !test;

export function registerCommands(memory: vscode.Memento, sessions: Sessions): vscode.Disposable[] {
  const targets = async (): Promise<Targets> => new (await import('./targets.ts')).Targets(memory);

  async function debugProviderOf(file: vscode.Uri): Promise<void> {
    const provider = await (await targets()).provider(file.fsPath);
    if (provider)
      await start({ folder: vscode.workspace.getWorkspaceFolder(file), entry: { ...plainLaunch, provider } });
  }

  const inSession = (use: (session: LiveSession) => unknown) => async (): Promise<void> => {
    // The user asked for this step alone, not for the entry's command.
    if (!sessions.current) await startEntry({ command: [] }, isNoTest);
    const session = sessions.current;
    if (session?.configuration.test)
      throw new Error('An acceptance test runs Terraform itself, so it has no debug terminal.');
    if (await session?.started) await use(session!);
  };

  const run = (subcommand: string): (() => Promise<void>) =>
    inSession((session) => {
      if (session.status.commands.length)
        throw new Error('A Terraform command is still running in this session. Let it finish first.');
      session.run([subcommand]);
    });

  return [
    fileCommand('debugProvider', (file) => (file ? debugProviderOf(file) : startEntry())),
    command('debugTest', (file: vscode.Uri, test: string) => {
      const entry = { ...plainLaunch, name: test, provider: path.dirname(file.fsPath), test };
      return start({ folder: vscode.workspace.getWorkspaceFolder(file), entry });
    }),
    command('buildProvider', () => startEntry({ buildOnly: true, preLaunchTask: undefined }, isNoTest)),
    command(
      'openDebugTerminal',
      inSession((session) => session.terminal.show()),
    ),
    command('runPlan', run('plan')),
    command('runApply', run('apply')),
    command('copyReattach', inSession(copyEnvironment)),
    command('stop', () => sessions.current && vscode.debug.stopDebugging(sessions.current.session)),
    command('forgetTargets', async () => (await targets()).forget()),
  ];
}

async function copyEnvironment({ ready }: LiveSession): Promise<void> {
  const usual = shellOf(vscode.env.shell);
  const choices = shells
    .toSorted((a, b) => Number(b === usual) - Number(a === usual))
    .map((shell) => ({ label: shell.label, shell }));
  const picked = await vscode.window.showQuickPick(choices, {
    title: 'Terradelve',
    placeHolder: "Choose the other terminal's shell",
  });
  if (!picked) return;
  await vscode.env.clipboard.writeText(enterScript(picked.shell, ready!.env));
  vscode.window.setStatusBarMessage('$(check) Copied: paste it into the other terminal', 5000);
}
