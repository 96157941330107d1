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
  /** A line that waits for that program to end. */
  private pending?: string;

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
    const line = commandLine(this.shell, words);
    if (this.isBusy) this.pending = line;
    else this.type(line);
  }

  /** Closing a terminal kills what runs in it, and Terraform may be saving its state. A busy one stays, as an ordinary terminal. */
  end(terraformIsRunning: boolean): void {
    this.sessionEnded = true;
    if (!this.isBusy && !terraformIsRunning) this.terminal.dispose();
  }

  private becomeIdle(): void {
    const line = this.sessionEnded ? this.shell && leaveScript(this.shell, this.ready.env) : this.pending;
    this.isBusy = false;
    this.pending = undefined;
    if (this.sessionEnded) this.stopListening();
    if (line) this.type(line);
  }

  private type(line: string): void {
    const clearLine = this.shell?.clearLine;
    // Shell integration clears the line with Ctrl-C, after which bash may swallow the next character.
    if (!clearLine && this.terminal.shellIntegration) this.terminal.shellIntegration.executeCommand(line);
    else this.terminal.sendText((clearLine ?? '') + line);
  }

  private stopListening(): void {
    for (const listener of this.listeners) listener.dispose();
  }
}
