import * as vscode from 'vscode';
import type { CompileError } from '../../provider/go/compile-errors.ts';

/** The last build's errors, in Problems. */
export class BuildProblems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('terradelve-build');

  show(errors: CompileError[]): void {
    this.collection.clear();
    this.collection.set(
      errors.map(({ file, line, column, message }) => {
        const at = new vscode.Position(line - 1, column - 1);
        const diagnostic = Object.assign(new vscode.Diagnostic(new vscode.Range(at, at), message), {
          source: 'Terradelve (go build)',
        });
        return [vscode.Uri.file(file), [diagnostic]];
      }),
    );
  }

  dispose(): void {
    this.collection.dispose();
  }
}
