import * as vscode from 'vscode';
import { registerDebugging } from './debug/register.ts';
import { registerExplain } from './explain/register.ts';
import { registerLanguageFeatures } from './language/register.ts';
import { registerMoved } from './moved/register.ts';
import { Documents } from './reports/documents.ts';

/** Only registers: parsers, the log reader and the language server load with the first use. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Terradelve', { log: true });
  const documents = new Documents();
  context.subscriptions.push(
    log,
    documents,
    ...registerDebugging(context),
    ...registerExplain(documents, log),
    ...registerMoved(documents),
    ...registerLanguageFeatures(context, log),
  );
}
