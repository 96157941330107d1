import * as vscode from 'vscode';
import { commandLine, launcherFirst, leaveScript, shellOf } from '../../debug/commands/shells.ts';
import type { CustomEvents } from '../../debug/dap/protocol.ts';

/** An integrated terminal in which Terraform reaches the provider under the debugger. */
export class DebugTerminal {
  private readonly terminal: vscode.Terminal;
  private readonly shell = shellOf(vscode.env.shell);
  private readonly listeners: vscode.Disposable[];
  /** A program is running in it, as far as shell integration tells. */
  private isBusy = false;
  private sessionEnded = false;

  constructor(private readonly ready: CustomEvents['terradelve/ready']) {
    const { env, cwd } = ready;
    // Transient, so that a reloaded window does not bring the variable back.
    this.terminal = vscode.window.createTerminal({
      name: 'Terradelve',
      iconPath: new vscode.ThemeIcon('debug'),
      env,
      cwd,
      isTransient: true,
    });
    // The user's profile may have put another Terraform first.
    if (this.shell) this.terminal.sendText(` ${launcherFirst(this.shell, env)}; clear`);
    this.listeners = [
      vscode.window.onDidStartTerminalShellExecution(({ terminal }) => (this.isBusy ||= terminal === this.terminal)),
      vscode.window.onDidEndTerminalShellExecution(({ terminal }) => terminal === this.terminal && this.becomeIdle()),
      vscode.window.onDidCloseTerminal((terminal) => terminal === this.terminal && this.stopListening()),
    ];
  }

  get isOpen(): boolean {
    return !this.terminal.exitStatus;
  }

  show(): void {
    this.terminal.show();
  }

  run(words: string[]): void {
    this.show();
    this.type(commandLine(this.shell, words));
  }

  /** Closing a terminal kills what runs in it, and Terraform may be saving its state. A busy one stays, as an ordinary terminal. */
  end(terraformIsRunning: boolean): void {
    this.sessionEnded = true;
    if (!this.isBusy && !terraformIsRunning) this.terminal.dispose();
  }

  private becomeIdle(): void {
    this.isBusy = false;
    if (!this.sessionEnded) return;
    this.stopListening();
    if (this.shell) this.type(leaveScript(this.shell, this.ready.env));
  }

  private type(line: string): void {
    // Shell integration first clears a half-typed line, but would interrupt a program that is still ending.
    if (this.terminal.shellIntegration && !this.isBusy) this.terminal.shellIntegration.executeCommand(line);
    else this.terminal.sendText(line);
  }

  private stopListening(): void {
    for (const listener of this.listeners) listener.dispose();
  }
}
