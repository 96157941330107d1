import * as vscode from 'vscode';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Terradelve', { log: true });
  context.subscriptions.push(log);
}
