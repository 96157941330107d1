import type { IncomingHttpHeaders } from 'node:http2';
import { forward, type Sink } from '../relay/forward.ts';
import type { ProviderProcess } from '../relay/provider-process.ts';
import type { Call } from './call.ts';
import { callsIn } from './locate.ts';
import type { CallStops } from './stops.ts';
import type { Timeline } from './timeline.ts';

/** Sends calls to processes, past the timeline and the stops. */
export class Traffic {
  constructor(
    private readonly timeline: Timeline,
    private readonly stops: CallStops,
  ) {}

  send(call: Call, process: ProviderProcess, sink: Sink): Promise<IncomingHttpHeaders> {
    return this.stops.pass(call, process, async () => {
      const open = callsIn(process.debuggee);
      const reply: Buffer[] = [];
      let stream = 0;
      call.begin();
      this.timeline.began(call);
      const trailers = await forward(process, call.request, {
        signal: sink.signal,
        opened: (id) => open.set((stream = id), call),
        write(chunk) {
          if (call.mode) reply.push(chunk); // The others may be long streams, and we cannot read them.
          sink.write(chunk);
        },
      });
      open.delete(stream);
      call.end(Buffer.concat(reply), trailers);
      this.timeline.ended(call);
      return trailers;
    });
  }
}
