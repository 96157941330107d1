import path from 'node:path';
import * as vscode from 'vscode';
import type { Preview } from '../../analysis/editor/preview.ts';
import { previewRequest } from '../../server/protocol.ts';
import type { Server } from './server.ts';

const scheme = 'terradelve-preview';

interface Subject {
  uri: vscode.Uri;
  /** Says which string of a configuration file is meant, and moves with the edits before it. */
  offset: number;
}

/** Read-only documents that show a template as it renders, and follow every edit. */
export class Previews implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subjects = new Map<string, Subject>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
    );
  }

  async show({ document, selection }: vscode.TextEditor): Promise<void> {
    const subject = { uri: document.uri, offset: document.offsetAt(selection.active) };
    const rendered = await this.render(subject);
    if (!rendered) throw new Error('Put the cursor in a template, a heredoc or a call of templatefile().');
    const name = `Rendered ${path.basename(document.fileName)}`;
    const uri = vscode.Uri.from({ scheme, path: `/${name}`, query: document.uri.toString() });
    this.subjects.set(uri.toString(), subject);
    this.changed.fire(uri);
    const preview = await vscode.workspace.openTextDocument(uri);
    await vscode.languages.setTextDocumentLanguage(preview, rendered.language);
    await vscode.window.showTextDocument(preview, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    // A preview that the editor restores has lost its offset.
    const subject = this.subjects.get(uri.toString()) ?? { uri: vscode.Uri.parse(uri.query), offset: 0 };
    return (await this.render(subject))?.text ?? 'There is no template here now.';
  }

  private async render({ uri, offset }: Subject): Promise<Preview | null> {
    const [client, document] = await Promise.all([this.server.start(), vscode.workspace.openTextDocument(uri)]);
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, document.positionAt(offset));
    return client.sendRequest(previewRequest, params);
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document.uri.scheme !== 'file' || !contentChanges.length) return;
    for (const subject of this.subjects.values()) {
      if (subject.uri.toString() !== document.uri.toString()) continue;
      for (const { rangeOffset, rangeLength, text } of contentChanges) {
        if (rangeOffset < subject.offset) {
          subject.offset = Math.max(rangeOffset, subject.offset - rangeLength) + text.length;
        }
      }
    }
    // Any file may feed a template. Wait a turn, so that the client has sent the edit first.
    setTimeout(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === scheme) this.changed.fire(uri);
    });
  }
}
