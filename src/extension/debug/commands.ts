import path from 'node:path';
import * as vscode from 'vscode';
import { enterScript, shellOf, shells } from '../../debug/commands/shells.ts';
import { command } from '../notifications.ts';
import type { BuildProblems } from './problems.ts';
import type { LiveSession, Sessions } from './sessions.ts';
import { debugType, launchEntries, offerDebugger, requireTrust } from './workspace.ts';

export const plainLaunch = { type: debugType, request: 'launch', name: 'Debug Provider' };

export function registerCommands(
  memory: vscode.Memento,
  sessions: Sessions,
  problems: BuildProblems,
): vscode.Disposable[] {
  /** Starts the launch.json entry if there is one. `file` is a file of the provider that the user means. */
  async function start(file?: vscode.Uri, overrides: object = {}): Promise<void> {
    requireTrust();
    await offerDebugger(true);
    const entries = launchEntries().map((each) => ({ ...each, label: each.entry.name }));
    if (file || !entries.length) {
      const provider = file && (await new (await import('./targets.ts')).Targets(memory).provider(file.fsPath));
      if (file && !provider) return;
      const folder = (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.workspace.workspaceFolders?.[0];
      await vscode.debug.startDebugging(folder, { ...plainLaunch, provider });
    } else {
      const chosen =
        entries.length === 1 ? entries[0] : await vscode.window.showQuickPick(entries, { title: 'Terradelve' });
      if (chosen) await vscode.debug.startDebugging(chosen.folder, { ...chosen.entry, ...overrides });
    }
  }

  const inSession = (use: (session: LiveSession) => unknown) => async (): Promise<void> => {
    // The user asked for this step alone, not for the entry's command.
    if (!sessions.current) await start(undefined, { command: [] });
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
    command('debugProvider', (file: unknown) => start(file instanceof vscode.Uri ? file : undefined)),
    command('debugTest', (file: vscode.Uri, test: string) => {
      requireTrust();
      const launch = { ...plainLaunch, name: test, provider: path.dirname(file.fsPath), test };
      return vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(file), launch);
    }),
    command('buildProvider', async () => (await import('./build.ts')).buildForDebugging(memory, problems)),
    command(
      'openDebugTerminal',
      inSession((session) => session.terminal.show()),
    ),
    command('runPlan', run('plan')),
    command('runApply', run('apply')),
    command('copyReattach', inSession(copyEnvironment)),
    command('stop', () => sessions.current && vscode.debug.stopDebugging(sessions.current.session)),
    command('forgetTargets', async () => new (await import('./targets.ts')).Targets(memory).forget()),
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
