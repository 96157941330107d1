import * as vscode from 'vscode';
import { reportingFailure } from './notifications.ts';

export function command<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`terradelve.${name}`, async (...args: Args) => {
    await reportingFailure(() => run(...args));
  });
}

/** A command to which menus and lenses pass a file, and the palette nothing. */
export function fileCommand(name: string, run: (file?: vscode.Uri) => unknown): vscode.Disposable {
  return command(name, (file: unknown) => run(file instanceof vscode.Uri ? file : undefined));
}

export function editorCommand(name: string, run: (editor: vscode.TextEditor) => unknown): vscode.Disposable {
  return fileCommand(name, async (file) => {
    // A menu's file need not be the one with the focus.
    const active = vscode.window.activeTextEditor;
    const isOther = file && file.toString() !== active?.document.uri.toString();
    const editor = isOther ? await vscode.window.showTextDocument(file) : active;
    if (!editor) throw new Error('Open a file first.');
    await run(editor);
  });
}

/** Sets a key that package.json's `when` clauses and walkthrough steps read. */
export function setContext(key: 'built' | 'debugging' | 'noProvider', value: boolean): Thenable<unknown> {
  return vscode.commands.executeCommand('setContext', `terradelve.${key}`, value);
}
