import type { IncomingHttpHeaders } from 'node:http2';
import { failureTrailers } from '../../provider/protocol/grpc.ts';
import type { ProviderProcess } from './provider-process.ts';

export interface Request {
  headers: IncomingHttpHeaders;
  /** With its gRPC framing, as it arrived. */
  body: Buffer;
}

export interface Sink {
  write(chunk: Buffer): void;
  opened?(streamId: number): void;
  /** Fires when the caller has gone. */
  signal: AbortSignal;
}

const withoutPseudoHeaders = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !name.startsWith(':') && name !== 'content-type'));

/** Sends a call to a process and streams its reply into `sink`. Gives the trailers, which hold the call's status. */
export async function forward(
  process: ProviderProcess,
  { headers, body }: Request,
  sink: Sink,
): Promise<IncomingHttpHeaders> {
  let trailers: IncomingHttpHeaders | undefined;
  if (!process.isGone && !sink.signal.aborted) {
    const stream = process.request(headers);
    sink.opened?.(stream.id ?? 0);
    // A failure with no body has its status in the headers.
    const takeStatus = (received: IncomingHttpHeaders): void => {
      if ('grpc-status' in received) trailers = withoutPseudoHeaders(received);
    };
    stream.on('response', takeStatus).on('trailers', takeStatus);
    stream.on('data', (chunk: Buffer) => sink.write(chunk)).on('error', () => {});
    sink.signal.addEventListener('abort', () => stream.destroy());
    await new Promise((resolve) => stream.on('close', resolve).end(body));
  }
  return trailers ?? failureTrailers(sink.signal.aborted ? 'The call was cancelled.' : await process.causeOfDeath());
}
