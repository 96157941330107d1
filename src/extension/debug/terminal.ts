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
  /** The shell cannot take a line yet. */
  private isStarting = false;
  private sessionEnded = false;
  /** A line that waits for either to end. */
  private pending?: string;

  constructor(
    name: string,
    private readonly ready: CustomEvents['terradelve/ready'],
  ) {
    const { env, cwd } = ready;
    // Transient, so that a reloaded window does not bring the variable back.
    this.terminal = vscode.window.createTerminal({
      name,
      iconPath: new vscode.ThemeIcon('debug'),
      env,
      cwd,
      isTransient: true,
    });
    this.listeners = [
      vscode.window.onDidStartTerminalShellExecution(({ terminal }) => (this.isBusy ||= this.is(terminal))),
      vscode.window.onDidEndTerminalShellExecution(({ terminal }) => this.is(terminal) && this.becomeIdle()),
      vscode.window.onDidCloseTerminal((terminal) => this.is(terminal) && this.stopListening()),
    ];
    if (!this.shell) return;
    // The user's profile may have put another Terraform first.
    const setUp = ` ${launcherFirst(this.shell, env)}; clear`;
    // A Unix terminal turns an early Enter into a line feed, which PowerShell does not take for one.
    if (this.shell.label === 'PowerShell' && process.platform !== 'win32') void this.typeAtFirstPrompt(setUp);
    else this.terminal.sendText(setUp);
  }

  get isOpen(): boolean {
    return !this.terminal.exitStatus;
  }

  is(terminal: vscode.Terminal | undefined): boolean {
    return terminal === this.terminal;
  }

  show(): void {
    this.terminal.show();
  }

  run(words: string[]): void {
    this.show();
    const line = commandLine(this.shell, words);
    if (this.isBusy || this.isStarting) this.pending = line;
    else this.type(line);
  }

  /** Closing a terminal kills what runs in it, and Terraform may be saving its state. A busy one stays, as an ordinary terminal. */
  end(terraformIsRunning: boolean): void {
    this.sessionEnded = true;
    if (!this.isBusy && !terraformIsRunning) this.terminal.dispose();
  }

  private async typeAtFirstPrompt(line: string): Promise<void> {
    this.isStarting = true;
    await firstPrompt(this.terminal);
    this.isStarting = false;
    if (this.sessionEnded || !this.isOpen) return;
    this.pending = this.pending ? `${line}; ${this.pending}` : line;
    if (!this.isBusy) this.becomeIdle();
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

/** Without shell integration, which may also fail to load, only time tells. */
function firstPrompt(terminal: vscode.Terminal): Promise<void> {
  const isEnabled = vscode.workspace.getConfiguration('terminal.integrated').get('shellIntegration.enabled');
  return new Promise((resolve) => {
    const done = (): void => resolve(void listener.dispose());
    const listener = vscode.window.onDidChangeTerminalShellIntegration(
      (event) => event.terminal === terminal && done(),
    );
    setTimeout(done, isEnabled ? 15_000 : 3000);
  });
}
