// Terraform's own reading of its arguments and environment, on plain strings. This file loads no grammar.

import { loadedUnasked } from '../../module/variable-files.ts';

/** Characters of an argument, or of an environment variable. */
export interface Slice {
  /** An index into the arguments, or a variable's name. */
  source: number | string;
  text: string;
  /** For each character of `text`, its offset in the source. */
  offsets: number[];
}

export interface VariableFlag {
  kind: 'var' | 'var-file';
  value: Slice;
  /** The arguments right after it that are not options. Terraform reads no option past them. */
  strays: Slice[];
}

export interface Command {
  /** The value of `-chdir`. */
  folder?: string;
  name: string;
  flags: VariableFlag[];
  /** The arguments that are not options. */
  operands: Slice[];
  /** It applies a saved plan, which holds its own values. */
  usesSavedPlan: boolean;
}

/** The commands that read variables, and how many operands each takes. */
const OPERANDS = new Map([
  ...['plan', 'destroy', 'refresh', 'console', 'init', 'validate', 'test'].map((name) => [name, 0] as const),
  ['apply', 1],
  ['import', 2],
]);
const TAKES_VALUE =
  /^(?:var|var-file|target|exclude|target-file|exclude-file|replace|out|state|state-out|backup|parallelism|lock-timeout|generate-config-out|backend-config|from-module|plugin-dir|lockfile|config|filter|test-directory|junit-xml|cloud-run|invoke|deprecation|json-into)$/;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

const rest = ({ source, text, offsets }: Slice, from: number, to?: number): Slice => ({
  source,
  text: text.slice(from, to),
  offsets: offsets.slice(from, to),
});

const whole = (source: Slice['source'], text: string): Slice => ({ source, text, offsets: range(text.length) });

/** Splits `TF_CLI_ARGS` as go-shellwords does: quotes and backslashes count, and nothing is expanded. */
function splitArguments(source: string, text: string): Slice[] {
  const words: Slice[] = [];
  let word: Slice | undefined;
  let quote = '';
  for (let at = 0; at < text.length; at++) {
    const character = text[at]!;
    if (!quote && /[;&|<>]/.test(character)) break;
    if (!quote && /\s/.test(character)) {
      word = undefined;
      continue;
    }
    if (!word) words.push((word = { source, text: '', offsets: [] }));
    if (quote ? character === quote : /['"]/.test(character)) quote = quote ? '' : character;
    else {
      if (character === '\\' && quote !== "'") at++;
      word.text += text[at] ?? '';
      word.offsets.push(at);
    }
  }
  return words;
}

/** The value of `-chdir`, which counts only before the subcommand. */
export function chdirOf(argv: string[]): string | undefined {
  const start = argv.findIndex((argument) => !argument.startsWith('-'));
  return argv
    .slice(0, Math.max(start, 0))
    .find((argument) => argument.startsWith('-chdir='))
    ?.slice('-chdir='.length);
}

/** The variable options of a command line, given without the program's name. Nothing if it reads no variables. */
export function parseCommand(argv: string[], env: Record<string, string | undefined>): Command | undefined {
  const start = argv.findIndex((argument) => !argument.startsWith('-'));
  const name = argv[start] ?? '';
  if (!OPERANDS.has(name)) return undefined;
  const folder = chdirOf(argv);
  const args = [
    ...[`TF_CLI_ARGS_${name}`, 'TF_CLI_ARGS'].flatMap((variable) => splitArguments(variable, env[variable] ?? '')),
    ...argv.map((text, index) => whole(index, text)).slice(start + 1),
  ];
  const flags: VariableFlag[] = [];
  const operands: Slice[] = [];
  let last: VariableFlag | undefined;
  for (let at = 0; at < args.length; at++) {
    const argument = args[at]!;
    const [prefix, option, equals] = /^--?([^=]+)(=?)/.exec(argument.text) ?? [];
    if (!option) {
      operands.push(argument);
      last?.strays.push(argument);
      continue;
    }
    const value = equals ? rest(argument, prefix!.length) : TAKES_VALUE.test(option) ? args[++at] : undefined;
    last = value && (option === 'var' || option === 'var-file') ? { kind: option, value, strays: [] } : undefined;
    if (last) flags.push(last);
  }
  // The operands that the command takes come last.
  const own = args.slice(args.length - OPERANDS.get(name)!).filter((argument) => operands.includes(argument));
  if (name === 'import') for (const flag of flags) flag.strays = flag.strays.filter((stray) => !own.includes(stray));
  return { folder, name, flags, operands, usesSavedPlan: name === 'apply' && own.length > 0 && flags.length === 0 };
}

export type VariableSource =
  | { kind: 'environment' | 'flag'; name: string; value: Slice; flag?: VariableFlag }
  /** `path` is relative to the folder that Terraform works in, after `-chdir`. */
  | { kind: 'file'; path: string; flag?: VariableFlag };

/** Where a command's variables come from, lowest precedence first. `fileNames` are those in its folder. */
export function variableSources(
  flags: VariableFlag[],
  env: Record<string, string | undefined>,
  fileNames: string[],
): VariableSource[] {
  const sources: VariableSource[] = [];
  for (const [key, text] of Object.entries(env)) {
    if (key.startsWith('TF_VAR_') && text !== undefined) {
      sources.push({ kind: 'environment', name: key.slice('TF_VAR_'.length), value: whole(key, text) });
    }
  }
  for (const path of loadedUnasked(fileNames)) sources.push({ kind: 'file', path });
  for (const flag of flags) {
    const { kind, value } = flag;
    const equals = value.text.indexOf('=');
    if (kind === 'var-file') sources.push({ kind: 'file', path: value.text, flag });
    else if (equals >= 0)
      sources.push({ kind: 'flag', name: value.text.slice(0, equals), value: rest(value, equals + 1), flag });
  }
  return sources;
}

/** The source that sets each variable. `namesIn` gives the names that a variable file assigns. */
export function settle(
  sources: VariableSource[],
  namesIn: (path: string) => Iterable<string>,
): Map<string, VariableSource> {
  const winners = new Map<string, VariableSource>();
  for (const source of sources) {
    for (const name of source.kind === 'file' ? namesIn(source.path) : [source.name]) winners.set(name, source);
  }
  return winners;
}
