import { resourceOf } from '../blocks/names.ts';
import type { Command } from '../commands/command.ts';
import { Connection } from '../relay/connection.ts';
import type { Call } from './call.ts';
import type { Traffic } from './traffic.ts';

export function requireConfirmation(call: Call, confirmed: string | undefined): void {
  const resource = resourceOf(call);
  if (call.onlyReads || confirmed === resource) return;
  throw new Error(
    `Replaying this ${call.operation} can change real infrastructure. Confirm it by naming the resource: "confirm": ${JSON.stringify(resource)}.`,
  );
}

/** Sends a recorded call to a new process of `command`, after the Configure that it came after. */
export async function replay({ request, origin }: Call, command: Command, traffic: Traffic): Promise<void> {
  const { provider, configure, schemas } = origin;
  const connection = new Connection({ command, provider, traffic });
  command.poolOf(provider).schemas = schemas;
  const sink = { write: () => {}, signal: new AbortController().signal };
  if (configure) {
    await connection.call(configure.request, sink);
    const problems = connection.configure?.outcome?.problems;
    const failure = problems
      ? problems.find(({ severity }) => severity === 'error')?.message
      : 'the provider did not start';
    if (failure) throw new Error(`The call was not replayed, because its Configure failed: ${failure}`);
  }
  await connection.call(request, sink);
}
