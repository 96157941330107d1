import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { formatAddress, type Address } from '../../provider/address.ts';
import { findDelve } from '../../provider/go/delve.ts';
import { mainPackageAt } from '../../provider/go/main-package.ts';
import { findCli, findGo, pathName } from '../../provider/go/tools.ts';
import { usedProviders } from '../../provider/matching.ts';
import { parseReattach } from '../../provider/reattach.ts';
import type { Call } from '../calls/call.ts';
import { configurationOf } from '../commands/configuration.ts';
import { Commands } from '../commands/commands.ts';
import { installLauncher } from '../commands/launcher/install.ts';
import { notUsed, Reception } from '../commands/reception.ts';
import type { CustomEvents } from '../dap/protocol.ts';
import { DebuggedProvider } from './debugged-provider.ts';
import type { Launch } from './launch-arguments.ts';
import { Processes } from './processes.ts';
import { Session } from './session.ts';

export interface Terminal {
  ready: CustomEvents['terradelve/ready'];
  /** The launcher, under the name of the chosen CLI. */
  program: string;
}

/** Debugs providers for the Terraform commands of a terminal. */
export class ProviderSession extends Session {
  terminal?: Terminal;
  /** Settles when the commands that the last restart cut short have exited, and so let go of their state. */
  cleared: Promise<unknown> = Promise.resolve();
  private readonly providers: DebuggedProvider[] = [];
  private processes?: Processes;
  private commands?: Commands;

  /** Commands that are running lose their provider. Those that start from now on wait for the new build. */
  async restart(): Promise<void> {
    await this.whileBuilding(async () => {
      this.cleared = this.commandsFinished();
      const interrupted = this.commands?.interrupt('The debug session was restarted. Run the command again.');
      const builds = this.providers.map((provider) => provider.rebuild());
      this.processes?.warm();
      await Promise.all([interrupted, ...builds]);
    });
  }

  async replay(call: Call): Promise<void> {
    await this.whileBuilding(() => call.origin.provider.rebuild());
    await this.commands?.replay(call);
  }

  protected override get commandIds(): number[] {
    return [...(this.commands?.running ?? [])].flatMap(({ caller, replays }) => (replays ? [] : (caller.pid ?? [])));
  }

  protected async endProcesses(reason: string): Promise<void> {
    const finished = this.commandsFinished();
    await Promise.allSettled([this.commands?.interrupt(reason), ...this.providers.map(({ built }) => built)]);
    // While the relay is there, Terraform prints our reason instead of "Plugin did not respond".
    const gone = Promise.all([this.processes?.killAll(), finished]);
    await Promise.race([gone, setTimeout(1000)]);
  }

  protected async prepare(): Promise<void> {
    const { launch, sockets, signal } = this;
    const { client, debug, traffic, blocks } = this.instruments;
    const { sessionEnv } = launch;
    const cli = findCli(sessionEnv, launch.cli);

    for (const { folder, address } of launch.providers) {
      const main = mainPackageAt(folder);
      const go = await findGo(main.folder, sessionEnv, launch.go);
      const provider = new DebuggedProvider(main, go, address, { launch, socketFolder: sockets.folder, signal });
      provider.built.catch(() => {}); // Awaited below.
      this.providers.push(provider);
    }
    debug.breakpoints.programs = this.providers.length;
    const { go } = this.providers[0]!;
    const [dlv, launcherFolder, addresses] = await Promise.all([
      findDelve(go, launch.dlv),
      installLauncher(go, signal),
      this.matchAddresses(launch),
    ]);

    const program = path.join(launcherFolder, cli.name + go.settings.GOEXE);
    const processes = (this.processes = new Processes(launch, { dlv, launcher: program }, sockets, this.instruments));
    this.commands = new Commands(
      launch,
      program,
      traffic,
      (...args) => processes.start(...args),
      () => {
        this.showStatus();
        if (!this.commands?.running.size && !signal.aborted) processes.warm();
      },
    );
    const ours = await new Reception(sockets, this.commands, cli, client).open(addresses);
    const theirs = Object.entries(parseReattach(sessionEnv.TF_REATTACH_PROVIDERS)).filter(
      ([, entry]) => !entry.Terradelve,
    );
    const PATH = pathName(sessionEnv);
    const env = {
      ...launch.extraEnv,
      TF_REATTACH_PROVIDERS: JSON.stringify({ ...Object.fromEntries(theirs), ...ours }),
      [PATH]: [launcherFolder, sessionEnv[PATH]].filter(Boolean).join(path.delimiter),
    };
    const served = [...addresses.values()].map(formatAddress).join(', ');
    client.say(`Debugging ${served}. Run ${cli.name} in the debug terminal.`);
    await blocks.useProviders(this.providers);
    this.terminal = { ready: { env, cwd: launch.config }, program };
  }

  private commandsFinished(): Promise<unknown> {
    return Promise.all([...(this.commands?.running ?? [])].map(({ finished }) => finished));
  }

  private async matchAddresses({ config, sessionEnv }: Launch): Promise<Map<DebuggedProvider, Address>> {
    const configuration = configurationOf({ cwd: config, env: sessionEnv });
    const used = usedProviders(configuration);
    // Terragrunt's folder holds no configuration, and a module that is not downloaded may use the provider.
    const isKnown = configuration.complete && configuration.modules[0]!.module.files.length > 0;
    const addresses = new Map<DebuggedProvider, Address>();
    const unused: DebuggedProvider[] = [];
    for (const provider of this.providers) {
      await provider.built;
      const matched = await provider.addressIn(used);
      if (!matched) unused.push(provider);
      const address = matched ??
        provider.ownAddresses[0] ?? { namespace: 'terradelve', type: `unnamed-${addresses.size}` };
      addresses.set(provider, address);
    }
    if (isKnown && unused.length === this.providers.length) throw new Error(notUsed(unused[0]!, config, used));
    return addresses;
  }
}
