import { inLines } from '../../provider/values/format.ts';
import { resourceOf } from '../blocks/names.ts';
import { subcommandOf } from '../commands/caller.ts';
import type { Client } from '../dap/client.ts';
import type { CallDetail, CallSummary } from '../dap/protocol.ts';
import type { Call } from './call.ts';

const mostCalls = 20_000;
const mostBytes = 128 * 2 ** 20;
const batchMs = 100;

const bytesOf = ({ request, outcome }: Call): number => request.body.length + (outcome?.bytes ?? 0);

function summaryOf({ id, operation, question, origin, outcome, onlyReads }: Call): CallSummary {
  const { command, provider } = origin;
  return {
    id,
    command: command.id,
    commandName: command.replays ? 'replay' : subcommandOf(command.caller.args) || 'command',
    operation,
    type: question.typeName ?? provider.name,
    onlyReads,
    milliseconds: outcome?.milliseconds,
    problems: outcome?.problems ?? [],
  };
}

/** The value that a call's result answers to. */
function inputOf({ operation, question }: Call): 'config' | 'prior' | 'planned' {
  if (operation === 'create' || operation === 'update') return 'planned';
  return operation === 'delete' || !question.config ? 'prior' : 'config';
}

/** The session's calls, in memory only. Past its limits, the oldest go. */
export class Timeline {
  private readonly calls = new Map<number, Call>();
  private bytes = 0;
  private readonly changed = new Set<Call>();

  constructor(private readonly client: Client) {}

  began(call: Call): void {
    this.calls.set(call.id, call);
    this.grow(call, call.request.body.length);
  }

  ended(call: Call): void {
    if (this.calls.has(call.id)) this.grow(call, call.outcome?.bytes ?? 0);
    const breaches = call.outcome?.problems.filter(({ severity }) => severity === 'inconsistency') ?? [];
    // No values: the configuration may hold a sensitive one in an attribute that the schema does not mark.
    const attributes = breaches.map(({ attribute }) => attribute).join(', ');
    if (attributes)
      this.client.say(`Inconsistent ${call.operation} of ${resourceOf(call)}: ${attributes}. See Provider Calls.`);
  }

  get(id: number): Call {
    const call = this.calls.get(id);
    if (!call)
      throw new Error(
        `That call is no longer recorded: only the last ${mostCalls} calls, or ${mostBytes / 2 ** 20} MB, are kept.`,
      );
    return call;
  }

  /** Matching a call to its block has a cost, so it is done only for the calls that the client shows. */
  resources(ids: number[]): (string | undefined)[] {
    return ids.map((id) => this.calls.get(id)).map((call) => call && resourceOf(call));
  }

  detail(id: number): CallDetail {
    const call = this.get(id);
    const name = inputOf(call);
    const [given, result] = [call.value(name), call.value('result')];
    const remarks = (call.outcome?.problems ?? []).map(({ severity, message }) =>
      `${severity}: ${message}`.replace(/^/gm, '# '),
    );
    const input = given ? inLines(given) : '';
    return {
      resource: resourceOf(call),
      inputName: name === 'config' ? 'config' : `${name} state`,
      input: `${input}\n`,
      output: [...remarks, result ? inLines(result) : input, ''].join('\n'),
    };
  }

  private grow(call: Call, bytes: number): void {
    this.bytes += bytes;
    for (const oldest of this.calls.values()) {
      if (this.calls.size <= mostCalls && this.bytes <= mostBytes) break;
      this.calls.delete(oldest.id);
      this.bytes -= bytesOf(oldest);
    }
    if (!this.changed.size) setTimeout(() => this.flush(), batchMs);
    this.changed.add(call);
  }

  private flush(): void {
    const [oldest = Number.MAX_SAFE_INTEGER] = this.calls.keys();
    this.client.notify('terradelve/calls', {
      calls: [...this.changed].filter(({ id }) => id >= oldest).map(summaryOf),
      oldest,
    });
    this.changed.clear();
  }
}
