import * as vscode from 'vscode';

/** A notification would make a link of `[text](target)` in the user's code. */
export const asPlainText = (message: string): string => message.replaceAll('](', '] (');

/** Registers a command whose failure is one message. */
export function command<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`terradelve.${name}`, async (...args: Args) => {
    try {
      await run(...args);
    } catch (error) {
      void vscode.window.showErrorMessage(asPlainText((error as Error).message));
    }
  });
}
