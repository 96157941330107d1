import * as vscode from 'vscode';

export interface ReadOnlyDocument {
  text: string;
  links?: vscode.DocumentLink[];
  actions?: vscode.CodeLens[];
}

export const reportScheme = 'terradelve';

/** Reports and pasted output. They are plain text, so a log's words stay words, and they never touch the disk. */
export class Documents implements vscode.Disposable {
  private readonly documents = new Map<string, ReadOnlyDocument>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly registrations: vscode.Disposable;

  constructor() {
    const of = ({ uri }: vscode.TextDocument): ReadOnlyDocument | undefined => this.documents.get(uri.path);
    this.registrations = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(reportScheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.documents.get(uri.path)?.text ?? '',
      }),
      vscode.languages.registerDocumentLinkProvider(
        { scheme: reportScheme },
        { provideDocumentLinks: (document) => of(document)?.links },
      ),
      vscode.languages.registerCodeLensProvider(
        { scheme: reportScheme },
        { provideCodeLenses: (document) => of(document)?.actions },
      ),
    );
  }

  set(name: string, document: ReadOnlyDocument): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: reportScheme, path: `/${name}` });
    this.documents.set(uri.path, document);
    this.changed.fire(uri);
    return uri;
  }

  /** The file name's ending gives a report its language, whose default is to wrap lines. */
  async showReport(title: string, document: ReadOnlyDocument): Promise<vscode.Uri> {
    const uri = this.set(`${title}.terradelve`, document);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preview: false });
    return uri;
  }

  dispose(): void {
    this.registrations.dispose();
  }
}
