import type { Function as ShellFunction } from 'unbash';
import type { Location } from '../../module/files.ts';
import { Facts, type Truth } from '../facts.ts';
import { hole, wordOf, type Text, type Word } from '../text.ts';
import type { Process, Trace } from '../trace.ts';

/** `sh` may be dash, which has no brace expansion. */
export type Dialect = 'sh' | 'bash';

export interface Variable {
  /** A scalar is an array of one. */
  values: Word[];
  /** The key of each value of an associative array. */
  keys?: string[];
  exported?: boolean;
}

export interface Script {
  source: Text;
  /** The script's own path, when it is a file. */
  file?: string;
}

const EMPTY = new Map<string, never>();

/** A shell's state at one point of one way through a script. */
export class Shell {
  variables: ReadonlyMap<string, Variable> = EMPTY;
  private ownsVariables = false;
  functions: ReadonlyMap<string, { node: ShellFunction; script: Script }> = EMPTY;
  /** The positional parameters, when the caller is known. */
  args: Word[] | undefined;
  cwd: string | undefined;
  /** The stack of `pushd`, and last of all the folder before the last `cd`. */
  folders: (string | undefined)[] = [];
  previousFolder: string | undefined;
  /** What the running function's `local` variables hide. */
  hidden: ReadonlyMap<string, Variable | undefined> = EMPTY;
  exportsAll = false;
  /** What has been printed, while something reads it. */
  output: Text | undefined;
  input: Text | undefined;
  status: Truth = true;
  facts = new Facts();
  ended?: 'exit' | 'return' | 'break' | 'continue';
  private readonly unexported: Process['unexported'];
  readonly locate: Process['locate'];

  constructor(
    readonly trace: Trace,
    process: Process,
    readonly dialect: Dialect,
    public script: Script,
    readonly name = script.file,
    readonly called = new Set<string>(),
  ) {
    trace.handle(process.env);
    for (const [name, value] of process.env) this.put(name, { values: [value], exported: true });
    this.unexported = process.unexported;
    this.cwd = process.cwd;
    this.locate = process.locate;
  }

  copy(): Shell {
    this.ownsVariables = false;
    // Field by field, which is several times quicker than `Object.assign`: every branch makes two copies.
    const { trace, cwd, locate, unexported, dialect, script, name, called } = this;
    const copy = new Shell(trace, { env: EMPTY, cwd, locate, unexported }, dialect, script, name, called);
    copy.variables = this.variables;
    copy.ownsVariables = false;
    copy.functions = this.functions;
    copy.args = this.args;
    copy.folders = this.folders;
    copy.previousFolder = this.previousFolder;
    copy.hidden = this.hidden;
    copy.exportsAll = this.exportsAll;
    copy.output = this.output;
    copy.input = this.input;
    copy.status = this.status;
    copy.facts = this.facts;
    copy.ended = this.ended;
    return copy;
  }

  /** Sets a variable as it is, or with nothing, makes it unknown. */
  put(name: string, variable: Variable | undefined): void {
    // Copies share their variables until one of them changes any: most branches do not.
    if (!this.ownsVariables) this.trace.handle(this.variables);
    const variables = this.ownsVariables ? (this.variables as Map<string, Variable>) : new Map(this.variables);
    if (variable) variables.set(name, variable);
    else variables.delete(name);
    [this.variables, this.ownsVariables] = [variables, true];
  }

  blur(other: Shell): void {
    const at = this.script.source[0]!;
    for (const [name, variable] of this.variables) if (other.variables.get(name) !== variable) this.forget(name, at);
    if (other.output !== this.output) this.output = hole('…', at);
    if (other.cwd !== this.cwd) this.cwd = undefined;
  }

  get process(): Process {
    this.trace.handle(this.variables);
    const env = new Map<string, Word>();
    const unexported: Process['env'] = new Map();
    for (const [name, { values, exported }] of this.variables) {
      if (values[0] && exported) env.set(name, values[0]);
      else if (values[0] && name.startsWith('TF_VAR_')) unexported.set(name, values[0]);
    }
    return {
      env,
      unexported: new Map([...(this.unexported ?? []), ...unexported]),
      cwd: this.cwd,
      locate: this.locate,
    };
  }

  set(name: string, values: Word[], exported = this.exportsAll): void {
    this.put(name, { values, exported: exported || this.variables.get(name)?.exported });
  }

  forget(name: string, at: Location): void {
    this.set(name, [wordOf(hole(`$${name}`, at), at)]);
  }

  print(text: Text): void {
    if (!this.output) return;
    // Only short output can be a value.
    if (this.output.length < 2000) this.output = [...this.output, ...text];
    else if (!this.output.at(-1)!.hole) this.output = [...this.output, ...hole('…', this.output[0]!)];
  }
}
