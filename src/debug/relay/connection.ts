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
import { decode, encode } from '../../provider/protocol/messages.ts';
import { ignoresConfiguration, methodOf } from '../../provider/protocol/methods.ts';
import { forward, type Request, type Sink } from './forward.ts';
import type { Pool } from './pool.ts';
import type { ProviderProcess } from './provider-process.ts';

export interface Route {
  pool: Pool;
  /** Why Configure must fail. */
  refusal?: string;
}

/** One connection from Terraform, which stands for one provider block. Configure binds it to a process. */
export class Connection {
  private bound?: ProviderProcess;

  constructor(private readonly route: Route) {}

  serve(socket: Socket): void {
    createServer(http2Limits)
      .on('session', (session) => session.setLocalWindowSize(connectionWindow))
      .on('stream', (stream: ServerHttp2Stream, headers) => void this.answer(stream, headers))
      .emit('connection', socket);
  }

  private async answer(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<void> {
    const gone = new AbortController();
    stream.on('error', () => {}).on('close', () => gone.abort());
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
    const { pool } = this.route;
    const method = methodOf(request.headers[':path'] ?? '');
    if (method === 'ConfigureProvider') return this.configure(request, sink);
    const process = this.bound ?? (await (ignoresConfiguration(method) ? pool.any() : pool.unconfigured()));
    if (method !== 'GetProviderSchema') return forward(process, request, sink);

    const chunks: Buffer[] = [];
    const trailers = await forward(process, request, { ...sink, write: (chunk) => chunks.push(chunk) });
    const reply = Buffer.concat(chunks);
    sink.write(reply);
    process.knowsSchema = true;
    pool.needsSchema = !decode('Schemas', unframe(reply)).capabilities?.schemaOptional;
    return trailers;
  }

  private async configure(request: Request, sink: Sink): Promise<IncomingHttpHeaders> {
    try {
      if (this.route.refusal) throw new Error(this.route.refusal);
      return await this.route.pool.configure(unframe(request.body), (process) =>
        forward((this.bound = process), request, sink),
      );
    } catch (error) {
      const diagnostic = {
        severity: 1,
        summary: 'Terradelve did not configure the provider',
        detail: (error as Error).message,
      };
      sink.write(frame(encode('Configured', { diagnostics: [diagnostic] })));
      return { 'grpc-status': '0' };
    }
  }
}
