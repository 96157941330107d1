import { once } from 'node:events';
import { connect, type ClientHttp2Session, type IncomingHttpHeaders } from 'node:http2';
import { connect as connectSocket, type Socket } from 'node:net';
import type { Endpoint } from '../handshake.ts';

/** Node's default of 10 MB fails the next stream while a large schema is queued. */
export const http2Limits = { maxSessionMemory: 4096, settings: { initialWindowSize: 2 ** 24 } };
export const connectionWindow = 2 ** 26;
export const grpcHeaders = { 'content-type': 'application/grpc' };

const headerLength = 5;

export function frame(message: Uint8Array): Buffer {
  const header = Buffer.alloc(headerLength);
  header.writeUInt32BE(message.length, 1);
  return Buffer.concat([header, message]);
}

/** The message of a unary call's body. */
export const unframe = (body: Buffer): Buffer => body.subarray(headerLength);

/** The messages of a stream. */
export async function* messagesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pending = Buffer.alloc(0);
  for await (const chunk of stream) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= headerLength && pending.length >= headerLength + pending.readUInt32BE(1)) {
      const end = headerLength + pending.readUInt32BE(1);
      yield pending.subarray(headerLength, end);
      pending = pending.subarray(end);
    }
  }
}

/** Status 13: with 14, the usual one for a lost server, Terraform hides the message. */
export const failureTrailers = (message: string): IncomingHttpHeaders => ({
  'grpc-status': '13',
  'grpc-message': encodeURIComponent(message.toWellFormed()),
});

export async function dial({ network, address }: Endpoint): Promise<ClientHttp2Session> {
  const createConnection = (): Socket => {
    if (network === 'unix') return connectSocket(address);
    const { hostname, port } = new URL(`tcp://${address}`);
    return connectSocket({ host: hostname, port: Number(port), noDelay: true });
  };
  const session = connect('http://localhost', { ...http2Limits, createConnection });
  await once(session, 'connect');
  session.setLocalWindowSize(connectionWindow);
  session.on('error', () => {}); // Each open stream hears of it too.
  return session;
}

export const requestHeaders = (path: string): IncomingHttpHeaders => ({
  ':method': 'POST',
  ':path': path,
  te: 'trailers',
  ...grpcHeaders,
});

/** Makes a call of our own, and gives the reply's message. */
export async function unary(
  session: ClientHttp2Session,
  path: string,
  message: Uint8Array = Buffer.alloc(0),
): Promise<Buffer> {
  const stream = session.request(requestHeaders(path)).end(frame(message));
  const chunks = (await stream.toArray()) as Buffer[];
  if (!chunks.length) throw new Error(`The provider did not answer ${path}.`);
  return unframe(Buffer.concat(chunks));
}
