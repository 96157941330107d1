import * as vscode from 'vscode';
import { registerDebugging } from './debug/register.ts';
import { registerExplain } from './explain/register.ts';
import { registerLanguageFeatures } from './language/register.ts';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Terradelve', { log: true });
  context.subscriptions.push(log);
  registerDebugging(context);
  registerExplain(context, log);
  registerLanguageFeatures(context, log);
}
