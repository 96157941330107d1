import { rm } from 'node:fs/promises';
import type { ClientHttp2Session, ClientHttp2Stream, IncomingHttpHeaders } from 'node:http2';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout } from 'node:timers/promises';
import type { Protocol } from '../../provider/handshake.ts';
import { ProcessOutput, type Print } from '../../provider/process-output.ts';
import { dial, frame, messagesOf, requestHeaders, unary } from '../../provider/protocol/grpc.ts';
import { decode } from '../../provider/protocol/messages.ts';
import { pathOf } from '../../provider/protocol/methods.ts';
import type { Debuggee } from '../delve/debuggee.ts';

/** How long open calls get to return what they have done, so that Terraform can save it. */
const stopGraceMs = 5000;
/** As long as go-plugin waits for a provider to exit. */
const exitGraceMs = 2000;

/** A provider under Delve, and our one gRPC connection to it. */
export class ProviderProcess {
  /** Providers on older SDKs expect each process to be asked for its schema first. */
  knowsSchema = false;
  /** Settles when it has ended and its last output has been read. */
  readonly exited: Promise<void>;
  private readonly open = new Set<Promise<void>>();
  private endedBecause?: string;

  private constructor(
    readonly debuggee: Debuggee,
    readonly protocol: Protocol,
    private readonly grpc: ClientHttp2Session,
    private readonly output: ProcessOutput,
  ) {
    this.exited = debuggee.exited.then(() => grpc.destroy());
    // Delve does not notice when a paused target is killed.
    grpc.on('close', () => debuggee.stop && debuggee.kill());
  }

  static async start(debuggee: Debuggee, run: () => Promise<void>, print: Print): Promise<ProviderProcess> {
    const output = new ProcessOutput(debuggee.streams.stdout, debuggee.streams.stderr, print);
    try {
      await run();
      const handshake = await Promise.race([
        output.handshake,
        debuggee.exited.then(() => Promise.reject(output.exitedAtStart())),
      ]);
      const grpc = await dial(handshake);
      // Nobody else may connect, and older SDKs put the socket in the shared temporary folder.
      if (handshake.network === 'unix') await rm(handshake.address, { force: true });
      relayPrints(grpc, print).catch(() => {}); // It ends with the process.
      return new ProviderProcess(debuggee, handshake.protocol, grpc, output);
    } catch (error) {
      debuggee.kill();
      throw error;
    }
  }

  get isGone(): boolean {
    return this.grpc.destroyed || this.grpc.closed || this.endedBecause !== undefined;
  }

  get isIdle(): boolean {
    return !this.open.size && !this.debuggee.stop && !this.isGone;
  }

  /** Settles when the calls that are open now have ended. */
  drained(): Promise<unknown> {
    return Promise.all(this.open);
  }

  request(headers: IncomingHttpHeaders): ClientHttp2Stream {
    const stream = this.grpc.request(headers);
    const closed = new Promise<void>((resolve) => stream.on('close', resolve));
    this.open.add(closed);
    void closed.then(() => this.open.delete(closed));
    return stream;
  }

  ask(method: string): Promise<Buffer> {
    return unary(this.grpc, pathOf(this.protocol, method));
  }

  /** What to tell Terraform about a call that got no answer. */
  async causeOfDeath(): Promise<string> {
    // A child of the provider may hold its output open.
    await Promise.race([this.exited, setTimeout(1000)]);
    const { crash } = this.output;
    if (crash) return `The provider crashed (${crash}). Its stack trace is in the Debug Console.`;
    return (
      this.endedBecause ??
      'The provider process, or its Delve, ended during the call. The next command starts a new one.'
    );
  }

  /** Ends it as Terraform would. One that is paused is killed where it stands, since resuming would run more of it. */
  async end(reason: string): Promise<void> {
    if (this.endedBecause !== undefined) return this.exited;
    this.endedBecause = reason;
    const { debuggee } = this;
    const stopped = new Promise<void>((resolve) => debuggee.once('stopped', () => resolve()));
    const atMost = (ms: number, work: Promise<unknown>): Promise<unknown> =>
      Promise.race([work, stopped, setTimeout(ms, undefined, { ref: false })]);
    if (!debuggee.stop && this.open.size) {
      await atMost(stopGraceMs, Promise.allSettled([this.ask('StopProvider'), this.drained()]));
    }
    if (!debuggee.stop && !this.open.size) {
      unary(this.grpc, '/plugin.GRPCController/Shutdown').catch(() => {}); // It exits without a reply.
      await atMost(exitGraceMs, this.exited);
    }
    debuggee.kill();
    await Promise.race([this.exited, setTimeout(exitGraceMs, undefined, { ref: false })]);
  }
}

/** After the handshake, go-plugin sends `fmt.Print` output over this stream, and blocks when nobody reads it. */
async function relayPrints(grpc: ClientHttp2Session, print: Print): Promise<void> {
  const stream = grpc.request(requestHeaders('/plugin.GRPCStdio/StreamStdio')).end(frame(Buffer.alloc(0)));
  const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  for await (const message of messagesOf(stream)) {
    const { channel, data } = decode('Printed', message);
    const name = channel === 1 ? 'stdout' : 'stderr';
    print(decoders[name].write(Buffer.from(data)), name);
  }
}
