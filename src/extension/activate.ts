import * as vscode from 'vscode';
import { registerLanguageFeatures } from './language/register.ts';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Terradelve', { log: true });
  context.subscriptions.push(log);
  registerLanguageFeatures(context, log);
}
