import * as vscode from 'vscode';
import { providerMainOffset } from '../../provider/go/main-package.ts';

export const lenses: vscode.CodeLensProvider = {
  provideCodeLenses(document) {
    const offset = providerMainOffset(document.getText());
    if (offset === undefined) return [];
    const { range } = document.lineAt(document.positionAt(offset));
    return [
      new vscode.CodeLens(range, {
        title: 'Debug provider',
        command: 'terradelve.debugProvider',
        arguments: [document.uri],
      }),
    ];
  },
};
