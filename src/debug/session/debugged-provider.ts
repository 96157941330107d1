import { stat } from 'node:fs/promises';
import path from 'node:path';
import { addressesInSource, formatAddress, type Address } from '../../provider/address.ts';
import { buildProvider, type Build } from '../../provider/go/build.ts';
import { findHandlerCalls, type HandlerCall } from '../../provider/go/handler-calls.ts';
import type { MainPackage } from '../../provider/go/main-package.ts';
import type { Go } from '../../provider/go/tools.ts';
import type { Handshake, Protocol } from '../../provider/handshake.ts';
import { matchAddress, type UsedProvider } from '../../provider/matching.ts';
import { dial, unary } from '../../provider/protocol/grpc.ts';
import { pathOf } from '../../provider/protocol/methods.ts';
import { requirePluginServer, trialRun } from '../../provider/trial-run.ts';
import { Schemas } from '../../provider/values/schema.ts';
import type { Launch } from './launch-arguments.ts';

export interface Built extends Build {
  protocol: Protocol;
  /** Changes when the binary does. */
  stamp: string;
}

interface Setting {
  launch: Launch;
  socketFolder: string;
  /** Fires when the session ends. */
  signal: AbortSignal;
}

/** A provider of the session: its latest build, and the addresses that it answers to. */
export class DebuggedProvider {
  /** Commands wait for this, so none gets the old binary during a rebuild or after a failed one. */
  built: Promise<Built>;
  /** The addresses under which configurations have used it. */
  readonly knownAs = new Set<string>();
  private types?: Promise<Set<string>>;
  private lines?: Promise<HandlerCall[]>;
  private schemas?: Schemas;

  constructor(
    readonly main: MainPackage,
    readonly go: Go,
    private readonly chosenAddress: Address | undefined,
    private readonly setting: Setting,
  ) {
    this.built = this.build();
  }

  get name(): string {
    return this.chosenAddress ? formatAddress(this.chosenAddress) : path.basename(this.main.folder);
  }

  rebuild(): Promise<Built> {
    this.types = this.lines = undefined;
    return (this.built = this.built.catch(() => undefined).then((before) => this.build(before)));
  }

  get ownAddresses(): Address[] {
    return this.chosenAddress ? [this.chosenAddress] : addressesInSource(this.main);
  }

  /** The address under which a configuration uses this provider. */
  async addressIn(used: UsedProvider[]): Promise<Address | undefined> {
    const address = this.chosenAddress
      ? used.find((each) => formatAddress(each.address) === this.name)?.address
      : await matchAddress(this.ownAddresses, used, () => (this.types ??= this.servedTypes()));
    if (address) this.knownAs.add(formatAddress(address));
    return address;
  }

  handlerCalls(): Promise<HandlerCall[]> {
    return (this.lines ??= findHandlerCalls(this.go, this.main.folder));
  }

  /** Every command fetches the schemas. The recorded calls share one copy. */
  schemasFrom(bytes: Buffer, protocol: Protocol): Schemas {
    const fetched = new Schemas(bytes, protocol);
    if (!this.schemas?.equals(fetched)) this.schemas = fetched;
    return this.schemas;
  }

  private async build(before?: Built): Promise<Built> {
    const build = await buildProvider(this.go, this.main, this.setting.launch, this.setting.signal);
    // `go build` touches a binary that is current, and makes a new file otherwise.
    const { ino, size, birthtimeMs } = await stat(build.binary);
    const stamp = `${ino} ${size} ${birthtimeMs || Math.random()}`;
    if (stamp === before?.stamp) return before;
    await requirePluginServer(this.go, build.binary, this.main.folder);
    // Terraform does not negotiate the protocol with a reattached provider, so the variable has to say it.
    return { ...build, stamp, protocol: await this.tryOut(build, ({ protocol }) => protocol) };
  }

  private async servedTypes(): Promise<Set<string>> {
    return this.tryOut(await this.built, async (handshake) => {
      const grpc = await dial(handshake);
      const reply = await unary(grpc, pathOf(handshake.protocol, 'GetProviderSchema')).finally(() => grpc.destroy());
      return new Schemas(reply, handshake.protocol).typeNames;
    });
  }

  private tryOut<T>({ binary }: Build, use: (handshake: Handshake) => T | Promise<T>): Promise<T> {
    const { launch, socketFolder, signal } = this.setting;
    return trialRun(
      { binary, args: launch.args ?? [], env: launch.sessionEnv, cwd: launch.config },
      socketFolder,
      signal,
      use,
    );
  }
}
