import { randomUUID } from 'node:crypto';
import { realpathSync, existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { chdirOf } from '../../invocations/terraform/arguments.ts';
import { formatAddress, reattachKeys, type Address } from '../../provider/address.ts';
import type { Cli } from '../../provider/go/tools.ts';
import { usedProviders, type UsedProvider } from '../../provider/matching.ts';
import { addr, parseReattach, reattachEntry, type Reattach } from '../../provider/reattach.ts';
import type { Client } from '../dap/client.ts';
import type { DebuggedProvider } from '../session/debugged-provider.ts';
import type { Listener, Sockets } from '../session/sockets.ts';
import { envFrom, subcommandOf, type Caller, type Described, type Reported } from './caller.ts';
import type { Commands } from './commands.ts';

/** What the launcher sends. */
interface Report extends Described {
  token: string;
  name: string;
}

const callsProviders = ({ args }: Caller): boolean =>
  /^(?:plan|apply|destroy|refresh|import|validate|test|console|query)$/.test(subcommandOf(args)) &&
  !args.some((arg) => /^--?(?:h|help)$/.test(arg));

export function notUsed(provider: DebuggedProvider, folder: string, used: UsedProvider[]): string {
  const others = used.map(({ address }) => formatAddress(address)).join(', ') || 'no provider';
  return (
    `The configuration in ${folder} does not use the provider ${provider.name}; it uses ${others}. ` +
    'Choose another folder, or set "address" in the launch configuration to the source that the provider stands for.'
  );
}

/** Hands out values of TF_REATTACH_PROVIDERS: one for the session, and one for each command that the launcher reports. */
export class Reception {
  private readonly token = randomUUID();
  /** Each provider's address in the session's configuration. */
  private addresses = new Map<DebuggedProvider, Address>();

  constructor(
    private readonly sockets: Sockets,
    private readonly commands: Commands,
    private readonly cli: Cli,
    private readonly client: Client,
  ) {}

  /** Starts listening, and gives the entries of the session's value. */
  async open(addresses: Map<DebuggedProvider, Address>): Promise<Reattach> {
    this.addresses = addresses;
    const { endpoint } = await this.sockets.listen((socket) => this.receive(socket));
    const entries: Reattach = {};
    for (const [provider, address] of addresses) {
      const relay = await this.sockets.listen((socket, at) => void this.commands.accept(socket, at.address, provider));
      Object.assign(entries, await entriesFor(provider, address, relay));
    }
    for (const entry of Object.values(entries)) entry.Terradelve = { ...addr(endpoint), Token: this.token };
    return entries;
  }

  private receive(socket: Socket): void {
    const answer = async (line: string): Promise<object> => {
      const report = JSON.parse(line) as Report;
      if (report.token !== this.token) throw new Error('this terminal belongs to another debug session.');
      const cwd = path.resolve(report.cwd, chdirOf(report.args) ?? '');
      const caller = {
        pid: report.pid,
        args: report.args,
        env: envFrom(report.env),
        cwd: existsSync(cwd) ? realpathSync(cwd) : cwd,
      };
      const Program = this.cli.isChosen && report.name === this.cli.name ? this.cli.program : undefined;
      return { Reattach: JSON.stringify(await this.admit({ caller, program: Program ?? report.name })), Program };
    };
    createInterface(socket)
      .on('error', () => {})
      .once('line', (line) => {
        void answer(line)
          .catch((error: Error) => ({ Error: error.message }))
          .then((reply) => socket.end(JSON.stringify(reply)));
      });
  }

  private async admit(reported: Reported): Promise<Reattach> {
    const { caller } = reported;
    const given = Object.entries(parseReattach(caller.env.TF_REATTACH_PROVIDERS));
    const entries = Object.fromEntries(given.filter(([, entry]) => !entry.Terradelve));
    const command = this.commands.commandFor(caller);
    const used = usedProviders(command.configuration);
    for (const [provider, usual] of this.addresses) {
      // `fmt` and `version` work while the provider does not compile.
      if (!callsProviders(caller) && !(await provider.built.catch(() => undefined))) {
        Object.assign(entries, Object.fromEntries(given));
        continue;
      }
      const address = await provider.addressIn(used);
      let reached = false;
      const relay = await this.sockets.listen((socket, at) => {
        reached = true;
        void this.commands.accept(socket, at.address, provider, reported);
      });
      // The state may hold resources of a provider that the configuration no longer names.
      Object.assign(entries, await entriesFor(provider, address ?? usual, relay));
      // Delve loads the binary while Terraform starts.
      if (address && callsProviders(caller))
        command
          .poolOf(provider)
          .unconfigured()
          .catch(() => {});
      void command.finished.then(() => {
        relay.server.close();
        if (reached || !callsProviders(caller)) return;
        const cause = address ? 'Its own output says why.' : notUsed(provider, caller.cwd, used);
        this.client.say(
          `\`${subcommandOf(caller.args)}\` ended without reaching the provider. ${cause}`,
          address ? 'console' : 'important',
        );
      });
    }
    return entries;
  }
}

async function entriesFor(provider: DebuggedProvider, address: Address, { endpoint }: Listener): Promise<Reattach> {
  const { protocol } = await provider.built;
  return Object.fromEntries(reattachKeys(address).map((key) => [key, reattachEntry({ ...endpoint, protocol })]));
}
