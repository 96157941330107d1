import path from 'node:path';
import type { Location } from '../../module/files.ts';
import { pathText } from '../paths.ts';
import { repositoryOf } from '../repository.ts';
import * as t from '../text.ts';
import { resolve } from '../trace.ts';
import { filters } from './filters.ts';
import type { Shell } from './state.ts';

/** What a program prints, when that can be known. */
type Utility = (shell: Shell, args: t.Word[], at: Location) => t.Text | undefined;

/** `printf`, for formats that use only `%s` and `%d`. */
export function format([pattern, ...args]: t.Word[], at: Location): t.Text {
  if (!pattern || /%[^sd%]|\\[^n"\\]|\uFFFC/.test(t.flat(pattern.text).replace(/%%|\\\\/g, '')))
    return t.hole('$(printf)', at);
  const result: t.Text = [];
  let next = 0;
  do {
    const text = t.replace(pattern.text, /%[sd%]|\\./g, ([match], matched) =>
      /[sd]/.test(match) ? (args[next++]?.text ?? []) : t.respell(matched, match === '\\n' ? '\n' : match[1]!),
    );
    result.push(...text);
  } while (next > 0 && next < args.length);
  return result;
}

/** A program that prints one path, given its last argument. */
function ofPath(change: (name: string, shell: Shell) => string | undefined): Utility {
  return (shell, args, at) => {
    const name = t.known(args.at(-1)?.text);
    const result = name === undefined ? undefined : change(name, shell);
    return result === undefined ? undefined : pathText(`${result}\n`, at);
  };
}

const absolute = ofPath((name, { cwd }) => resolve(cwd, name));

/** Longer input is not a value, and is not worth the work. */
const MAX_INPUT = 20_000;

/** The content of the one file that the arguments name. */
function contentOf(shell: Shell, args: t.Word[]): t.Text | undefined {
  const text = shell.output && args.length === 1 ? shell.trace.read(shell.process, t.known(args[0]!.text)) : undefined;
  // An empty file is there to be filled in by a program that we do not follow.
  return text && t.flat(text).trim() && t.flat(text).length < MAX_INPUT ? text : undefined;
}

/** A program that reads its input, or else the file that its last argument names. */
const filter =
  (name: string): Utility =>
  (shell, args, at) => {
    const [input, options] = shell.input ? [shell.input, args] : [contentOf(shell, args.slice(-1)), args.slice(0, -1)];
    const isKnown = [input, ...options.map(({ text }) => text)].every((text) => t.known(text) !== undefined);
    const output = isKnown && t.flat(input!).length < MAX_INPUT ? filters[name]!(input!, options, at) : undefined;
    return output && shell.trace.bounded(output);
  };

/** `jq -r` prints a string as it is; anything else that it prints is JSON. */
const jq: Utility = (_, args, at) => {
  const words = args.map(({ text }) => t.flat(text));
  if (words.some((word) => /^-\w*[rj]|^--(?:raw-|join-)output/.test(word))) {
    const separator = words.map((word) => /^(?:[\w.]+ *\| *)?join\("(, ?| )"\)$/.exec(word)?.[1]).find(Boolean);
    const item = t.hole('…', at, 'word');
    return separator ? t.join([item, item], t.literal(separator, at)) : undefined;
  }
  const json = t.hole('$(jq …)', at, 'json');
  return words.some((word) => /^-\w*c|^--compact/.test(word)) ? json : t.because('indented-json', json);
};

export const utilities = new Map<string, Utility>(
  Object.entries({
    echo(_, args, at) {
      const options = /^-[neE]+$/.exec(t.flat(args[0]?.text ?? []))?.[0] ?? '';
      const text = t.join(
        args.slice(options ? 1 : 0).map((word) => word.text),
        t.literal(' ', at),
      );
      // Shells disagree on whether `echo` reads backslashes.
      if (/\\[^"]/.test(t.flat(text))) return undefined;
      return options.includes('n') ? text : [...text, ...t.literal('\n', at)];
    },
    cat: (shell, args) => (args.length ? contentOf(shell, args) : shell.input),
    tee(shell, args, at) {
      const names = args.map(({ text }) => t.known(text));
      shell.trace.write(shell.process, names.at(-1), shell.input ?? t.hole('…', at), names.includes('-a'));
      return shell.input;
    },
    jq,
    ...Object.fromEntries(Object.keys(filters).map((name) => [name, filter(name)])),
    pwd: ({ cwd }, _, at) => (cwd === undefined ? undefined : pathText(`${cwd}\n`, at)),
    dirname: ofPath((name) => path.dirname(name)),
    realpath: absolute,
    readlink: absolute,
    git: ofPath((option, { cwd, trace }) =>
      option === '--show-toplevel' && cwd ? repositoryOf(trace.workspace, cwd).root : undefined,
    ),
  } satisfies Record<string, Utility>),
);
