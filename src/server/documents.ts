import path from 'node:path';
import { TextDocuments, type Location, type WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Place, PlacedEdit } from '../analysis/positions.ts';

/** The path of a `file:` address. Other documents, such as a diff's left side, are not ours. */
export function fileOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? path.resolve(parsed.fsPath) : undefined;
}

/** The open documents, and the translation of paths back into addresses. */
export class Documents extends TextDocuments<TextDocument> {
  constructor() {
    super(TextDocument);
  }

  at(file: string): TextDocument | undefined {
    return this.all().find(({ uri }) => fileOf(uri) === file);
  }

  /** Clients escape addresses in different ways, so an open file keeps its own spelling. */
  uriOf(file: string): string {
    return this.at(file)?.uri ?? URI.file(file).toString();
  }

  location({ file, range }: Place): Location {
    return { uri: this.uriOf(file), range };
  }

  edit(edits: PlacedEdit[]): WorkspaceEdit {
    const changes: WorkspaceEdit['changes'] = {};
    for (const { file, range, text } of edits) (changes[this.uriOf(file)] ??= []).push({ range, newText: text });
    return { changes };
  }
}
