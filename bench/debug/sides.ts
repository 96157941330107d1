import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { ProtocolClient } from '@vscode/debugadapter-testsupport/lib/protocolClient.js';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { execa, type ResultPromise } from 'execa';
import type { CallSummary, CustomEvents } from '../../src/debug/dap/protocol.ts';
import { reattachKeys, type Address } from '../../src/provider/address.ts';
import { handshakeEnv, parseHandshake, type Handshake } from '../../src/provider/handshake.ts';
import { reattachEntry } from '../../src/provider/reattach.ts';
import { cli } from '../measure.ts';

export interface Subject {
  folder: string;
  address: Address;
  /** Where both sides stop. */
  functions: string[];
  env: Record<string, string>;
}

/** One way to debug a provider. */
export abstract class Side extends ProtocolClient {
  /** What Terraform needs in its environment. */
  env: Record<string, string> = {};
  protected program?: ResultPromise;

  constructor(protected readonly subject: Subject) {
    super();
  }

  abstract launch(config: string): Promise<void>;

  async breakOn(functions: string[]): Promise<void> {
    await this.send('setFunctionBreakpoints', { breakpoints: functions.map((name) => ({ name })) });
  }

  plan(cwd: string): ResultPromise {
    return execa('terraform', ['plan', '-lock=false'], { cwd, env: this.env, stdout: 'ignore', killSignal: 'SIGKILL' });
  }

  /** Plans until the breakpoint. Gives a function that ends the plan. */
  async reachBreakpoint(cwd: string): Promise<() => Promise<unknown>> {
    const plan = this.plan(cwd);
    await Promise.race([
      once(this, 'stopped'),
      plan.then(() => Promise.reject(new Error('The plan met no breakpoint.'))),
    ]);
    return () => (plan.kill(), plan.catch(() => {}));
  }

  async end(): Promise<void> {
    void this.send('disconnect', {}).catch(() => {});
    await this.program;
  }

  protected async initialize(): Promise<void> {
    await this.send('initialize', {
      adapterID: 'bench',
      pathFormat: 'path',
      linesStartAt1: true,
      columnsStartAt1: true,
    });
  }
}

/** What the Go extension does, with the reattach value passed on at once instead of by hand. */
export class PlainDelve extends Side {
  handshake?: Handshake;

  async launch(cwd: string): Promise<void> {
    const { folder, env, functions, address } = this.subject;
    const dlv = execa('dlv', ['dap', '--listen=127.0.0.1:0'], {
      cwd: folder,
      env,
      stderr: 'ignore',
      buffer: false,
      reject: false,
    });
    this.program = dlv;
    const lines = createInterface(dlv.stdout)[Symbol.asyncIterator]();
    const line = async (): Promise<string> => String((await lines.next()).value);
    const socket = connect({ host: '127.0.0.1', port: Number(/\d+$/.exec(await line())), noDelay: true }).on(
      'error',
      () => {},
    );
    this.connect(socket, socket);
    await this.initialize();
    // The handshake's variables stand in for a debug flag, which not every provider has.
    await this.send('launch', { mode: 'debug', program: folder, cwd, env: handshakeEnv(folder) });
    await this.breakOn(functions);
    await this.send('configurationDone', {});
    while (!this.handshake) this.handshake = parseHandshake(await line());
    const entry = reattachEntry(this.handshake);
    this.env = {
      TF_REATTACH_PROVIDERS: JSON.stringify(Object.fromEntries(reattachKeys(address).map((key) => [key, entry]))),
    };
  }
}

export class Terradelve extends Side {
  readonly calls: CallSummary[] = [];

  async launch(config: string): Promise<void> {
    const { folder, env, functions } = this.subject;
    const adapter = execa(process.execPath, [cli, 'dap'], { env, buffer: false, reject: false });
    this.program = adapter;
    this.connect(adapter.stdout, adapter.stdin);
    this.on('terradelve/calls', ({ body }: { body: CustomEvents['terradelve/calls'] }) =>
      this.calls.push(...body.calls),
    );
    await this.initialize();
    const ready = once(this, 'terradelve/ready') as Promise<DebugProtocol.Event[]>;
    await Promise.all([
      this.send('launch', { provider: folder, config }),
      this.breakOn(functions),
      this.send('configurationDone', {}),
    ]);
    this.env = ((await ready)[0]!.body as CustomEvents['terradelve/ready']).env;
  }

  /** The adapter's peak memory. Linux only. */
  get megabytes(): number {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.program?.pid}/status`, 'utf8'))?.[1]) / 1024;
  }
}
