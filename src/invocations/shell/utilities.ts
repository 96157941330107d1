import path from 'node:path';
import type { Location } from '../../module/files.ts';
import { repositoryOf } from '../repository.ts';
import * as t from '../text.ts';
import { resolve } from '../trace.ts';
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
    return result === undefined ? undefined : t.literal(`${result}\n`, at);
  };
}

const absolute = ofPath((name, { cwd }) => resolve(cwd, name));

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
    cat: (shell, args) => (args.length ? undefined : shell.input),
    tee(shell, args, at) {
      const names = args.map(({ text }) => t.known(text));
      shell.trace.write(shell.process, names.at(-1), shell.input ?? t.hole('…', at), names.includes('-a'));
      return shell.input;
    },
    // `jq -r` prints a string as it is; anything else that it prints is JSON.
    jq: (_, args, at) =>
      args.some(({ text }) => /^-\w*[rj]|^--(?:raw-|join-)output/.test(t.flat(text)))
        ? undefined
        : t
            .hole('$(jq …)', at, 'json')
            .map((piece) =>
              args.some(({ text }) => /^-\w*c|^--compact/.test(t.flat(text)))
                ? piece
                : { ...piece, cause: 'indented-json' },
            ),
    tr({ input }, args) {
      const [from, to] = args.map(({ text }) => t.known(text));
      const isSimple = args.length === 2 && from?.length === 1 && to?.length === 1 && t.known(input) !== undefined;
      return isSimple ? t.mapCharacters(input!, (text) => text.replaceAll(from, () => to)) : undefined;
    },
    pwd: ({ cwd }, _, at) => (cwd === undefined ? undefined : t.literal(`${cwd}\n`, at)),
    dirname: ofPath((name) => path.dirname(name)),
    realpath: absolute,
    readlink: absolute,
    git: ofPath((option, { cwd, trace }) =>
      option === '--show-toplevel' && cwd ? repositoryOf(trace.workspace, cwd).root : undefined,
    ),
  } satisfies Record<string, Utility>),
);
