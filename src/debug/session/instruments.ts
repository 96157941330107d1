import { Event } from '@vscode/debugadapter';
import { BlockBreakpoints } from '../blocks/breakpoints.ts';
import { CallStops } from '../calls/stops.ts';
import { Timeline } from '../calls/timeline.ts';
import { Traffic } from '../calls/traffic.ts';
import type { Client } from '../dap/client.ts';
import { Debugger } from '../delve/debugger.ts';

/** What watches and stops a session's processes. The client may set these up before it launches anything. */
export interface Instruments {
  client: Client;
  debug: Debugger;
  blocks: BlockBreakpoints;
  stops: CallStops;
  timeline: Timeline;
  traffic: Traffic;
}

export function createInstruments(client: Client): Instruments {
  const debug = new Debugger(client);
  const blocks = new BlockBreakpoints((breakpoint) =>
    client.send(new Event('breakpoint', { reason: 'changed', breakpoint })),
  );
  const stops = new CallStops(debug, blocks, client);
  const timeline = new Timeline(client);
  return { client, debug, blocks, stops, timeline, traffic: new Traffic(timeline, stops) };
}
