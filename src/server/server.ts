import * as fs from 'node:fs';
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  type ClientCapabilities,
} from 'vscode-languageserver/node.js';
import { Analyzer } from '../analysis/analyzer.ts';
import { Committed } from './committed.ts';
import { Documents, fileOf } from './documents.ts';
import { trustNotification } from './protocol.ts';
import { Publisher } from './publisher.ts';
import { requestCapabilities, serveRequests } from './requests.ts';

/** Serves LSP on standard input and output, until the client leaves. */
export function startServer(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new Documents();
  const analyzer = new Analyzer(fs);
  const { session } = analyzer;
  const committed = new Committed(session);
  let mayRunGit = true;
  const publisher = new Publisher(connection, documents, analyzer, [
    () => session.confirm(),
    async () => mayRunGit && committed.refresh(),
  ]);
  const filesOf = (items: { uri: string }[]): string[] => items.flatMap(({ uri }) => fileOf(uri) ?? []);
  let client: ClientCapabilities | undefined;

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
    client = capabilities;
    mayRunGit = (initializationOptions as { trusted?: boolean } | undefined)?.trusted !== false;
    session.roots = filesOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    return {
      serverInfo: { name: 'Terradelve' },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
        ...requestCapabilities,
      },
    };
  });

  connection.onInitialized(() => {
    if (client?.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // A module may read a file of any name, and a folder may go with no word of its files.
      const watchers = ['**/*', '**/.git/logs/HEAD'].map((globPattern) => ({ globPattern }));
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    }
    if (!client?.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      session.roots = [...session.roots.filter((root) => !filesOf(removed).includes(root)), ...filesOf(added)];
    });
  });

  documents.onDidChangeContent(({ document }) => {
    const file = fileOf(document.uri);
    if (!file) return;
    session.setText(file, document.getText());
    publisher.schedule(file);
  });
  documents.onDidClose(({ document }) => {
    for (const file of filesOf([document])) session.close(file);
    publisher.schedule();
  });
  const changedOnDisk = (changes: { uri: string }[]): void => {
    session.changedOnDisk(filesOf(changes));
    publisher.schedule();
  };
  documents.onDidSave(({ document }) => {
    committed.expire();
    changedOnDisk([document]);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    if (changes.some(({ uri }) => uri.endsWith('/HEAD'))) committed.expire();
    changedOnDisk(changes);
  });

  connection.onNotification(trustNotification, () => {
    mayRunGit = true;
    publisher.schedule();
  });

  serveRequests(connection, documents, analyzer, publisher);
  documents.listen(connection);
  connection.listen();
}
