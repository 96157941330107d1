import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  type MessageConnection,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver/node.js';

export const uriOf = (file: string): string => pathToFileURL(file).href;

/** A language client that declares no capabilities. */
export class LspClient {
  /** The latest diagnostics, by address. */
  readonly published = new Map<string, PublishDiagnosticsParams>();
  readonly log: string[] = [];
  readonly process;
  private readonly connection: MessageConnection;
  private readonly versions = new Map<string, number>();
  private readonly listeners = new Set<(params: PublishDiagnosticsParams) => void>();

  private constructor(program: string, args: string[], cwd: string) {
    this.process = spawn(program, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
    this.connection.onNotification('window/logMessage', ({ message }: { message: string }) => this.log.push(message));
    this.connection.onNotification('textDocument/publishDiagnostics', (params: PublishDiagnosticsParams) => {
      this.published.set(params.uri, params);
      for (const listener of this.listeners) listener(params);
    });
    this.connection.listen();
  }

  static async start(program: string, args: string[], root: string): Promise<LspClient> {
    const client = new LspClient(program, args, root);
    await client.request('initialize', { processId: null, rootUri: uriOf(root), capabilities: {} });
    await client.notify('initialized', {});
    return client;
  }

  request<T>(method: string, params: object): Promise<T> {
    return this.connection.sendRequest(method, params);
  }

  notify(method: string, params: object): Promise<void> {
    return this.connection.sendNotification(method, params);
  }

  /** Opens a file or replaces its text, and waits for the diagnostics of that version. */
  async type(file: string, text: string): Promise<PublishDiagnosticsParams> {
    const uri = uriOf(file);
    const version = (this.versions.get(uri) ?? 0) + 1;
    this.versions.set(uri, version);
    const answer = this.next(file, (params) => (params.version ?? version) === version);
    await (version === 1
      ? this.notify('textDocument/didOpen', { textDocument: { uri, version, languageId: 'plaintext', text } })
      : this.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text }] }));
    return answer;
  }

  close(file: string): Promise<void> {
    this.versions.delete(uriOf(file));
    return this.notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
  }

  /** A file's diagnostics, as soon as they pass a test. */
  async until(file: string, test: (params: PublishDiagnosticsParams) => boolean): Promise<PublishDiagnosticsParams> {
    const latest = this.published.get(uriOf(file));
    return latest && test(latest) ? latest : this.next(file, test);
  }

  async stop(): Promise<void> {
    const exited = once(this.process, 'exit');
    this.connection.dispose();
    this.process.kill();
    await exited;
  }

  private next(file: string, test: (params: PublishDiagnosticsParams) => boolean): Promise<PublishDiagnosticsParams> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void =>
        reject(new Error(`No such diagnostics for ${file}: ${JSON.stringify([...this.published.values(), this.log])}`));
      const timer = setTimeout(giveUp, 30_000).unref();
      const listener = (params: PublishDiagnosticsParams): void => {
        if (params.uri !== uriOf(file) || !test(params)) return;
        clearTimeout(timer);
        this.listeners.delete(listener);
        resolve(params);
      };
      this.listeners.add(listener);
    });
  }
}
