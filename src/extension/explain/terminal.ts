import * as vscode from 'vscode';

interface FailedRun {
  text: string;
  folder?: string;
}

/** The end of a command's output is kept, which is where its errors are. */
const keptCharacters = 8 << 20;
const runsTerraform = /(?:^|[\s/\\;&|("'])(?:terraform|tofu|terragrunt|tf)(?:\.exe)?["']?\s/;

/** Watches Terraform commands in the terminals, and offers in the status bar to explain one that we can. */
export class FailureOffer implements vscode.Disposable {
  private readonly runs = new WeakMap<vscode.Terminal, FailedRun>();
  private latest?: FailedRun;
  private item?: vscode.StatusBarItem;
  private readonly listener: vscode.Disposable;

  constructor(log: vscode.LogOutputChannel) {
    this.listener = vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => {
      if (runsTerraform.test(execution.commandLine.value))
        this.watch(terminal, execution).catch((error: Error) => log.error(error));
    });
  }

  has(terminal: vscode.Terminal): boolean {
    return this.runs.has(terminal);
  }

  /** A terminal's last failure, or the one on offer. Taking it ends the offer. */
  take(terminal?: vscode.Terminal): FailedRun | undefined {
    this.item?.hide();
    return terminal ? this.runs.get(terminal) : this.latest;
  }

  private async watch(terminal: vscode.Terminal, execution: vscode.TerminalShellExecution): Promise<void> {
    this.item?.hide();
    this.runs.delete(terminal);
    let output = '';
    for await (const data of execution.read()) {
      output += data;
      if (output.length > 2 * keptCharacters) output = output.slice(-keptCharacters);
    }
    // Not the exit status: a pipe into tee hides it.
    if (!output.includes('Error')) return;
    const { Evidence } = await import('../../logs/evidence.ts');
    const { failures, panics } = await Evidence.of([Buffer.from(output)]);
    if (failures.size + panics.size === 0) return;

    const { workingFolder } = await import('./working-folder.ts');
    const { commandLine, cwd } = execution;
    this.latest = { text: output, folder: cwd && workingFolder(commandLine.value, cwd.fsPath) };
    this.runs.set(terminal, this.latest);
    this.item ??= Object.assign(
      vscode.window.createStatusBarItem('terradelve.explain', vscode.StatusBarAlignment.Left),
      {
        name: 'Terradelve: Explain',
        text: '$(lightbulb) Explain this failure',
        tooltip: 'Terradelve knows this failure from Terraform',
        command: 'terradelve.explainTerminal',
      },
    );
    this.item.show();
  }

  dispose(): void {
    this.listener.dispose();
    this.item?.dispose();
  }
}
