import {
  CodeActionKind,
  CompletionItemKind,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CodeAction,
  type Connection,
  type Position,
  type Range,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { Analyzer, EditsOrRefusal } from '../analysis/analyzer.ts';
import { fileOf, type Documents } from './documents.ts';
import { hclToJsonRequest, jsonencodeRequest, previewRequest } from './protocol.ts';
import type { Publisher } from './publisher.ts';

export const requestCapabilities: ServerCapabilities = {
  hoverProvider: true,
  definitionProvider: true,
  renameProvider: { prepareProvider: true },
  completionProvider: { triggerCharacters: ['.', '{', '/'] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite] },
};

const completionKinds = {
  variable: CompletionItemKind.Variable,
  attribute: CompletionItemKind.Field,
  argument: CompletionItemKind.Property,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
};

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;
const touches = (a: Range, b: Range): boolean => !isBefore(a.end, b.start) && !isBefore(b.end, a.start);
const refusal = (message: string): ResponseError => new ResponseError(LSPErrorCodes.RequestFailed, message);

export function serveRequests(
  connection: Connection,
  documents: Documents,
  analyzer: Analyzer,
  publisher: Publisher,
): void {
  /** Answers once the analysis has caught up with the edits, and so knows who renders each template. */
  const at =
    <P extends TextDocumentPositionParams, R>(answer: (file: string, position: Position, params: P) => R) =>
    async (params: P): Promise<NonNullable<Awaited<R>> | null> => {
      const file = fileOf(params.textDocument.uri);
      await publisher.settled();
      return file ? ((await answer(file, params.position, params)) ?? null) : null;
    };
  const editOf = (result: EditsOrRefusal): WorkspaceEdit => {
    if ('refusal' in result) throw refusal(result.refusal);
    const message = result.notice;
    if (message) void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
    return documents.edit(result.edits);
  };

  connection.onHover(
    at(async (file, position) => {
      const hover = await analyzer.hover(file, position);
      if (!hover) return undefined;
      const { range, markdown, declaration } = hover;
      const link = declaration && `${documents.uriOf(declaration.file)}#L${declaration.range.start.line + 1}`;
      const value = link ? `${markdown}\n\n[Go to the variable](<${link}>)` : markdown;
      return { range, contents: { kind: 'markdown' as const, value } };
    }),
  );
  connection.onDefinition(
    at(async (file, position) =>
      (await analyzer.definitions(file, position)).map((place) => documents.location(place)),
    ),
  );
  connection.onCompletion(
    at((file, position) =>
      analyzer.completions(file, position).map(({ label, kind, detail, range }) => ({
        label,
        detail,
        kind: completionKinds[kind],
        textEdit: { range, newText: label },
      })),
    ),
  );

  connection.onPrepareRename(at((file, position) => analyzer.renamable(file, position)));
  connection.onRenameRequest(
    at((file, position, { newName }) => {
      // The server also sees other languages' files, whose own providers must get their turn.
      const result = analyzer.renamable(file, position) && analyzer.rename(file, position, newName);
      return result && editOf(result);
    }),
  );

  connection.onCodeAction(async ({ textDocument, range, context: { only } }) => {
    const file = fileOf(textDocument.uri);
    if (!file) return [];
    await publisher.settled();
    const wants = (kind: string): boolean => only?.some((prefix) => kind.startsWith(prefix)) ?? true;
    const diagnostics = wants(CodeActionKind.QuickFix) ? publisher.diagnosticsIn(file) : [];
    const actions = diagnostics
      .filter((diagnostic) => touches(diagnostic.range, range))
      .flatMap((diagnostic) =>
        diagnostic.fixes.map(({ title, edits }, i): CodeAction => ({
          title,
          kind: CodeActionKind.QuickFix,
          diagnostics: [publisher.toLsp(diagnostic)],
          isPreferred: i === 0,
          edit: documents.edit(edits),
        })),
      );
    const conversion = wants(CodeActionKind.RefactorRewrite) && analyzer.toJsonencode(file, range.start);
    if (conversion && 'edits' in conversion) {
      actions.push({
        title: 'Convert to jsonencode()',
        kind: CodeActionKind.RefactorRewrite,
        edit: editOf(conversion),
      });
    }
    return actions;
  });

  connection.onRequest(
    previewRequest,
    at((file, position) => analyzer.preview(file, position)),
  );
  connection.onRequest(
    jsonencodeRequest,
    at((file, position) => editOf(analyzer.toJsonencode(file, position))),
  );
  connection.onRequest(hclToJsonRequest, ({ text }: { text: string }) =>
    analyzer.hclToJson(text).catch((error: Error) => refusal(`Cannot convert this to JSON. ${error.message}`)),
  );
}
