import type { Endpoint, Handshake } from './handshake.ts';

/** One entry of TF_REATTACH_PROVIDERS. */
export interface ReattachEntry {
  Protocol: 'grpc';
  ProtocolVersion: number;
  Pid: number;
  Test: boolean;
  Addr: { Network: string; String: string };
  /** Marks an entry as ours, and tells the launcher where to report. Terraform ignores it. */
  Terradelve?: { Network: string; String: string; Token: string };
}

export type Reattach = Record<string, ReattachEntry>;

export const addr = ({ network, address }: Endpoint): ReattachEntry['Addr'] => ({ Network: network, String: address });

/** `Test` keeps Terraform from killing the process with this `Pid`. */
export function reattachEntry(relay: Handshake): ReattachEntry {
  return { Protocol: 'grpc', ProtocolVersion: relay.protocol, Pid: process.pid, Test: true, Addr: addr(relay) };
}

export function parseReattach(value: string | undefined): Reattach {
  try {
    const entries = Object.entries(JSON.parse(value ?? '') as Record<string, Partial<ReattachEntry> | null>);
    return Object.fromEntries(entries.filter(([, entry]) => entry?.Addr?.String)) as Reattach;
  } catch {
    return {};
  }
}

/** The value that a provider in debug mode prints for the user to copy, in any of the SDKs' spellings. */
export function printedReattach(output: string): string | undefined {
  for (const [, value] of output.matchAll(/TF_REATTACH_PROVIDERS=['"]?(\{.*\})/g)) {
    const entries = Object.values(parseReattach(value));
    if (entries.length && !entries.some((entry) => entry.Terradelve)) return value;
  }
}
