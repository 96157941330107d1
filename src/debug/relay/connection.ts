import { createServer, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import {
  connectionWindow,
  failureTrailers,
  frame,
  grpcHeaders,
  http2Limits,
  unframe,
} from '../../provider/protocol/grpc.ts';
import { encode } from '../../provider/protocol/messages.ts';
import { ignoresConfiguration } from '../../provider/protocol/methods.ts';
import { Call } from '../calls/call.ts';
import type { Traffic } from '../calls/traffic.ts';
import type { Command } from '../commands/command.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import type { Request, Sink } from './forward.ts';
import type { Pool } from './pool.ts';
import type { ProviderProcess } from './provider-process.ts';

export interface Route {
  command: Command;
  provider: DebuggedProvider;
  traffic: Traffic;
  /** Why Configure must fail. */
  refusal?: string;
}

/** One connection from Terraform, which stands for one provider block. Configure binds it to a process. */
export class Connection {
  /** Its Configure call. */
  configure?: Call;
  private bound?: ProviderProcess;
  private readonly pool: Pool;

  constructor(private readonly route: Route) {
    this.pool = route.command.poolOf(route.provider);
  }

  serve(socket: Socket): void {
    createServer(http2Limits)
      .on('session', (session) => session.setLocalWindowSize(connectionWindow))
      .on('stream', (stream: ServerHttp2Stream, headers) => void this.answer(stream, headers))
      .emit('connection', socket);
  }

  private async answer(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<void> {
    const gone = new AbortController();
    // Aborting costs as much as a tenth of the call, so an answered one does not.
    stream.on('error', () => {}).on('close', () => stream.sentTrailers ?? gone.abort());
    stream.respond(grpcHeaders, { waitForTrailers: true });
    // go-plugin's own streams stay open and silent. Without an open call, gRPC drops a connection after 30 minutes.
    if (/^\/plugin\.GRPC(?:Stdio|Broker)\//.test(headers[':path'] ?? '')) return void stream.resume();

    const sink: Sink = { write: (chunk) => stream.writable && stream.write(chunk), signal: gone.signal };
    const chunks: Buffer[] = [];
    await new Promise((resolve) => stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('end', resolve));
    const trailers = await this.call({ headers, body: Buffer.concat(chunks) }, sink).catch((error: Error) =>
      failureTrailers(error.message),
    );
    stream.on('wantTrailers', () => stream.sendTrailers(trailers)).end();
  }

  async call(request: Request, sink: Sink): Promise<IncomingHttpHeaders> {
    const { pool, configure } = this;
    const { command, provider, traffic } = this.route;
    const call = new Call(request, { command, provider, schemas: pool.schemas, configure });
    if (call.method === 'ConfigureProvider') return this.bind(call, sink);
    const process = this.bound ?? (await (ignoresConfiguration(call.method) ? pool.any() : pool.unconfigured()));
    if (call.method !== 'GetProviderSchema') return traffic.send(call, process, sink);

    const chunks: Buffer[] = [];
    const write = (chunk: Buffer): void => {
      chunks.push(chunk);
      sink.write(chunk);
    };
    const trailers = await traffic.send(call, process, { ...sink, write });
    process.knowsSchema = true;
    if (trailers['grpc-status'] === '0')
      pool.schemas = provider.schemasFrom(unframe(Buffer.concat(chunks)), process.protocol);
    return trailers;
  }

  private async bind(call: Call, sink: Sink): Promise<IncomingHttpHeaders> {
    const { refusal, traffic } = this.route;
    try {
      if (refusal) throw new Error(refusal);
      this.configure = call;
      return await this.pool.configure(call.question.config, (process) =>
        traffic.send(call, (this.bound = process), sink),
      );
    } catch (error) {
      const diagnostic = {
        severity: 1,
        summary: 'Terradelve did not configure the provider',
        detail: (error as Error).message,
      };
      sink.write(frame(encode('ConfigureProviderResponse', { diagnostics: [diagnostic] })));
      return { 'grpc-status': '0' };
    }
  }
}
