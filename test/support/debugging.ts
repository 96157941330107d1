import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ProtocolClient } from '@vscode/debugadapter-testsupport/lib/protocolClient.js';
import { execa, execaSync, type Options } from 'execa';
import { cliPath } from './cli.ts';
import { lineOf } from './providers.ts';
import { until } from './until.ts';

const open = new Set<Debugging>();

/** Call in `afterEach`. */
export const endSessions = () => Promise.all([...open].map((session) => session.end()));

/** A client of `terradelve dap`, with a debug terminal. */
export class Debugging extends ProtocolClient {
  readonly adapter;
  readonly events: { event: string; body: any }[] = [];
  ready!: { env: Record<string, string>; cwd: string };
  private readonly taken = new Set<object>();

  constructor(env: NodeJS.ProcessEnv = {}, cli = cliPath) {
    super();
    this.adapter = spawn(process.execPath, [cli, 'dap'], {
      env: { ...process.env, ...env },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.adapter.stdin.on('error', () => {});
    this.connect(this.adapter.stdout, this.adapter.stdin);
    open.add(this);
  }

  static async launch(args: object, before?: (session: Debugging) => Promise<unknown>) {
    return new Debugging().launch(args, before);
  }

  async launch(args: object, before?: (session: Debugging) => Promise<unknown>) {
    await this.request('initialize', { adapterID: 'terraform-provider', linesStartAt1: true, pathFormat: 'path' });
    await Promise.all([
      this.request('launch', args),
      Promise.resolve(before?.(this)).then(() => this.request('configurationDone')),
    ]);
    this.ready = await this.next('terradelve/ready');
    return this;
  }

  override emit(event: string, message: any) {
    this.events.push(message);
    return super.emit(event, message);
  }

  async request(command: string, args: object = {}): Promise<any> {
    return (await this.send(command, args)).body;
  }

  all(name: string) {
    return this.events.filter(({ event }) => event === name).map(({ body }) => body);
  }

  /** The body of the first such event that no earlier call has given. */
  async next(name: string, test: (body: any) => boolean = () => true) {
    const find = () => this.events.find((each) => each.event === name && !this.taken.has(each) && test(each.body));
    const found = await until(`a ${name} event`, find).catch((error) => {
      throw new Error(`${error.message}. The console shows:\n${this.console}`);
    });
    this.taken.add(found);
    return found.body;
  }

  get console() {
    return this.all('output')
      .map(({ output }) => output)
      .join('');
  }

  /** Sets a file's breakpoints, each on the first line that holds a text. */
  async breakAt(file: string, ...places: (string | ({ at: string } & Record<string, string>))[]) {
    const breakpoints = places
      .map((place) => (typeof place === 'string' ? { at: place } : place))
      .map(({ at, ...rest }) => ({ line: lineOf(file, at), ...rest }));
    return (await this.request('setBreakpoints', { source: { path: file }, breakpoints })).breakpoints;
  }

  /** Runs a program in the debug terminal. */
  run(program: string, args: string[], options: Options = {}): any {
    const env = { ...this.ready.env, ...options.env };
    return execa(program, args, { cwd: this.ready.cwd, reject: false, all: true, stdin: 'ignore', ...options, env });
  }

  /** Applies the configuration, and gives its outputs. */
  async apply(cli = 'terraform', options: Options = {}, globalOptions: string[] = []) {
    const { stdout, all, failed } = await this.run(cli, [...globalOptions, 'apply', '-auto-approve', '-json'], options);
    if (failed) throw new Error(all);
    const { outputs } = stdout
      .split('\n')
      .map((line) => JSON.parse(line))
      .findLast(({ type }) => type === 'outputs');
    return Object.fromEntries(Object.entries<any>(outputs).map(([name, { value }]) => [name, value]));
  }

  async stopped() {
    const stop = await this.next('stopped');
    const { stackFrames: frames } = await this.request('stackTrace', { threadId: stop.threadId });
    const evaluate = async (expression: string, context = 'watch') =>
      (await this.request('evaluate', { expression, frameId: frames[0].id, context })).result;
    const resume = (command = 'continue') => this.request(command, { threadId: stop.threadId });
    /** The variable at a path of names, starting with a scope's. */
    const variable = async (...names: string[]) => {
      let found;
      let list = (await this.request('scopes', { frameId: frames[0].id })).scopes;
      for (const name of names) {
        found = list.find((each) => each.name === name);
        if (!found) throw new Error(`No ${name} among ${list.map((each) => each.name)}`);
        const { variablesReference } = found;
        list = variablesReference ? (await this.request('variables', { variablesReference })).variables : [];
      }
      return { ...found, children: list };
    };
    return { ...stop, frames, top: frames[0], evaluate, resume, variable };
  }

  /** Continues from every stop until a command ends. Gives what `see` made of each. */
  async stopsOf<T>(command: Promise<any>, see: (stop: any) => T | Promise<T>) {
    let result;
    void command.then((ended) => (result = ended));
    const seen: T[] = [];
    const waiting = () => this.events.some((each) => each.event === 'stopped' && !this.taken.has(each));
    while ((await until('a stop or the end of the command', () => waiting() || result), waiting())) {
      const stop = await this.stopped();
      seen.push(await see(stop));
      await stop.resume();
    }
    if (result.failed) throw new Error(result.all);
    return seen;
  }

  /** The processes under the adapter. */
  descendants() {
    const all = liveProcesses();
    const found = all.filter(({ pid }) => pid === this.adapter.pid);
    for (const parent of found) found.push(...all.filter(({ ppid }) => ppid === parent.pid));
    return found.slice(1);
  }

  async end() {
    open.delete(this);
    if (this.adapter.exitCode !== null || this.adapter.signalCode) return;
    void this.request('disconnect');
    await once(this.adapter, 'exit');
  }
}

function liveProcesses() {
  return execaSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,ucomm=,args=', '-ww'], { lines: true })
    .stdout.map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, ppid, state, name, ...args]) => ({
      pid: Number(pid),
      ppid: Number(ppid),
      state,
      name,
      command: args.join(' '),
    }));
}

export function untilGone(processes: { pid: number }[]) {
  return until(
    'processes to end',
    () => !liveProcesses().some(({ pid }) => processes.some((each) => each.pid === pid)),
    30,
  );
}

/** Terraform's output without its boxes and line wrapping. */
export const unwrapped = (output: string) => output.replace(/[\s│]+/g, ' ');
