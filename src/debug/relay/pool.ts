import { createHash } from 'node:crypto';
import type { DynamicValue } from '../../provider/protocol/messages.ts';
import type { Schemas } from '../../provider/values/schema.ts';
import type { ProviderProcess } from './provider-process.ts';

interface Member {
  process: Promise<ProviderProcess>;
  started?: ProviderProcess;
  /** What its next Configure waits for. */
  configured?: Promise<unknown>;
}

/** After a crash, `terraform test` starts the provider again to destroy what it has made. */
const living = (member?: Member): Member | undefined => (member?.started?.isGone ? undefined : member);

/** The processes of one provider for one Terraform command: one for each distinct configuration. */
export class Pool {
  /** Known once Terraform has asked for them. */
  schemas?: Schemas;
  private spare?: Member;
  private readonly byConfiguration = new Map<string, Member>();
  private endedBecause?: string;

  constructor(private readonly start: () => Promise<ProviderProcess>) {}

  /** A process that has seen no configuration. */
  unconfigured(): Promise<ProviderProcess> {
    return (this.spare = living(this.spare) ?? this.newMember()).process;
  }

  /** For calls whose answer no configuration changes: it saves starting a process between plan and apply. */
  any(): Promise<ProviderProcess> {
    // A busy one may pause, which would hold up a provider block that is not its own.
    const idle = [...this.byConfiguration.values()].find(({ started }) => started?.isIdle);
    return (living(this.spare) ?? idle)?.process ?? this.unconfigured();
  }

  /**
   * Runs `configure` on the process for this `config`. The rest of the request does not count, since the capabilities
   * beside it differ between plan and apply. Two blocks with equal arguments configure their process in turn.
   */
  async configure<T>(
    config: DynamicValue | undefined,
    configure: (process: ProviderProcess) => Promise<T>,
  ): Promise<T> {
    const { msgpack, json } = config ?? {};
    if (!msgpack?.length && !json?.length)
      throw new Error('The request holds no configuration that Terradelve can read.');
    const key = createHash('sha256')
      .update(Buffer.from(msgpack ?? []))
      .update(Buffer.from(json ?? []))
      .digest('hex');
    let member = living(this.byConfiguration.get(key));
    if (!member) {
      this.byConfiguration.set(key, (member = living(this.spare) ?? this.newMember()));
      this.spare = undefined;
      member.configured = member.process.then((process) => process.drained());
    }
    const turn = Promise.all([member.process, member.configured]).then(async ([process]) => {
      if (this.schemas?.isAskedFirst && !process.knowsSchema) await process.ask('GetProviderSchema');
      process.knowsSchema = true;
      return configure(process);
    });
    member.configured = turn.catch(() => {});
    return turn;
  }

  /** Later calls fail with `reason`. */
  async end(reason: string): Promise<void> {
    this.endedBecause = reason;
    const members = [...this.byConfiguration.values(), ...(this.spare ? [this.spare] : [])];
    await Promise.allSettled(members.map(async ({ process }) => (await process).end(reason)));
  }

  private newMember(): Member {
    const process = this.endedBecause ? Promise.reject(new Error(this.endedBecause)) : this.start();
    const member: Member = { process };
    process.then((started) => (member.started = started)).catch(() => {}); // The calls that need it report a failure.
    return member;
  }
}
