import type { Location } from '../../module/files.ts';
import { flat, HOLE, join, known, literal, split, trim, wordOf, strings, type Word } from '../text.ts';
import { resolve } from '../trace.ts';
import { runScript } from './run.ts';
import type { Shell } from './state.ts';
import { test } from './tests.ts';
import { format } from './utilities.ts';

type Builtin = (shell: Shell, args: Word[], at: Location) => void;

const operands = (args: Word[]): Word[] => args.filter(({ text }) => !/^-./.test(flat(text)));

const changeFolder: Builtin = (shell, args) => {
  const name = known(operands(args)[0]?.text);
  [shell.previousFolder, shell.cwd] = [shell.cwd, name === '-' ? shell.previousFolder : resolve(shell.cwd, name)];
};

const source: Builtin = (shell, [name], at) => {
  const text = shell.trace.read(shell.process, known(name?.text));
  if (text && runScript(shell, { source: text, file: text[0]?.file })) {
    if (shell.ended === 'return') shell.ended = undefined;
  } else if (!/(?:activate|profile|bashrc)$/.test(flat(name?.text ?? []))) forgetAll(shell, at);
};

/** After code that we cannot see. Paths are kept: a script sets them to find that code. */
function forgetAll(shell: Shell, at: Location): void {
  for (const [name, { values }] of shell.variables)
    if (!flat(values[0]?.text ?? []).startsWith('/')) shell.forget(name, at);
}

const read: Builtin = (shell, args, at) => {
  const words = strings(args);
  const names = words.filter((word, index) => /^\w+$/.test(word) && !/^-\w*[dnptu]$/.test(words[index - 1] ?? ''));
  for (const name of names) shell.forget(name, at);
  shell.status = {};
  const { input } = shell;
  const separators = known(shell.variables.get('IFS')?.values[0]?.text) ?? ' ';
  if (names.length !== 1 || known(input) === undefined || !words.some((word) => /^-\w*r/.test(word))) return;
  if (words.some((word, index) => /^-\w*d$/.test(word) && words[index + 1] === '')) {
    shell.set(names[0]!, [wordOf(trim(input!), at)]);
  } else if (words.some((word) => /^-\w*a$/.test(word)) && /^[,;: ]$/.test(separators)) {
    const fields = split(split(input!, /\n/g)[0]!, new RegExp(separators, 'g')).filter((field) => flat(field));
    shell.set(
      names[0]!,
      fields.map((field) => wordOf(field, at)),
    );
  }
};

const forgetNamed: Builtin = (shell, args, at) => {
  for (const word of strings(args)) shell.forget(/^\w*/.exec(word)![0], at);
  shell.status = {};
};

const end =
  (how: Shell['ended']): Builtin =>
  (shell) =>
    void (shell.ended = how);

/** direnv's `dotenv` exports a file's values, and the file has a check of its own. */
const dotenv: Builtin = (shell, [name], at) => {
  const text = flat(shell.trace.read(shell.process, name ? known(name.text) : '.env') ?? []);
  for (const [, variable] of text.matchAll(/^(?:export )?(\w+)=/gm)) shell.forget(variable!, at);
};

export const builtins = new Map<string, Builtin>(
  Object.entries({
    cd: changeFolder,
    pushd(shell, args, at) {
      shell.folders = [...shell.folders, shell.cwd];
      changeFolder(shell, args, at);
    },
    popd(shell) {
      [shell.cwd, shell.folders] = [shell.folders.at(-1), shell.folders.slice(0, -1)];
    },
    source,
    '.': source,
    dotenv,
    dotenv_if_exists: dotenv,
    eval(shell, args, at) {
      const text = join(
        args.map((word) => word.text),
        literal(' ', at),
      );
      if (flat(text) === HOLE) forgetAll(shell, at);
      if (!text.length || !runScript(shell, { source: text, file: shell.script.file })) shell.status = {};
    },
    read,
    mapfile: forgetNamed,
    readarray: forgetNamed,
    getopts: forgetNamed,
    let: forgetNamed,
    unset(shell, args) {
      for (const name of strings(args)) shell.put(name, { values: [] });
    },
    set(shell, args) {
      const words = strings(args);
      for (const [index, word] of words.entries()) {
        if (word === '--' || (index === 0 && !/^[-+]/.test(word)))
          return void (shell.args = args.slice(word === '--' ? index + 1 : 0));
        if (/^[-+]\w*a/.test(word) || words[index + 1] === 'allexport') shell.exportsAll = word[0] === '-';
      }
    },
    shift(shell, [count]) {
      shell.args = shell.args?.slice(Number(known(count?.text) ?? 1));
    },
    printf(shell, args, at) {
      if (strings(args)[0] !== '-v') shell.print(format(args, at));
      else shell.set(strings(args)[1] ?? '', [wordOf(format(args.slice(2), at), at)]);
    },
    test: (shell, args) => void (shell.status = test(args.map(({ text }) => text))),
    '[': (shell, args) => void (shell.status = test(args.slice(0, -1).map(({ text }) => text))),
    ':': () => undefined,
    true: () => undefined,
    false: (shell) => void (shell.status = false),
    exit: end('exit'),
    return: end('return'),
    break: end('break'),
    continue: end('continue'),
  } satisfies Record<string, Builtin>),
);
