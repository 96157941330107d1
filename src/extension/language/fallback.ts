import * as vscode from 'vscode';

/**
 * Gives a language to the Terraform files that no extension claims, for colours and breakpoints. Declaring the file
 * extensions in the manifest would not do: of two claims, VS Code takes the one that it loaded last.
 */
export function claimPlainFiles(): vscode.Disposable {
  // Once for each file, so that a user can still choose Plain Text.
  const claimed = new WeakSet<vscode.TextDocument>();
  const claim = (document: vscode.TextDocument): void => {
    if (document.languageId !== 'plaintext' || claimed.has(document)) return;
    if (!/\.(?:tf|tofu|tfvars)$|\/terragrunt\.hcl$/.test(document.uri.path)) return;
    claimed.add(document);
    void vscode.languages.setTextDocumentLanguage(document, 'terradelve-hcl');
  };
  vscode.workspace.textDocuments.forEach(claim);
  return vscode.workspace.onDidOpenTextDocument(claim);
}
