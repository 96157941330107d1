import * as vscode from 'vscode';
import { acceptanceTestsIn } from '../../provider/go/acceptance-tests.ts';
import { providerMainOffset } from '../../provider/go/main-package.ts';

export const lenses: vscode.CodeLensProvider = {
  provideCodeLenses(document) {
    const { uri } = document;
    const text = document.getText();
    const lens = (offset: number, title: string, command: string, ...rest: string[]): vscode.CodeLens =>
      new vscode.CodeLens(document.lineAt(document.positionAt(offset)).range, {
        title,
        command,
        arguments: [uri, ...rest],
      });
    if (uri.path.endsWith('_test.go')) {
      return acceptanceTestsIn(text).map(({ name, offset }) =>
        lens(offset, 'Debug acceptance test', 'terradelve.debugTest', name),
      );
    }
    const main = providerMainOffset(text);
    return main === undefined ? [] : [lens(main, 'Debug provider', 'terradelve.debugProvider')];
  },
};
