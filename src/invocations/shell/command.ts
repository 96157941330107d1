import type { Assignment, Command, Redirection, Word as WordNode } from 'unbash';
import { namesTerraform } from '../file-names.ts';
import { isFollowed, launch } from '../programs.ts';
import { flat, hole, known, literal, respell, slice, unquoted, type Text, type Word } from '../text.ts';
import { builtins } from './builtins.ts';
import { onlyPrints } from './only-prints.ts';
import { run } from './run.ts';
import type { Shell, Variable } from './state.ts';
import { utilities } from './utilities.ts';
import { Expander, expandHereDocument, expandValue, expandWord } from './words.ts';

const DECLARES = /^(?:export|declare|typeset|local|readonly)$/;

export function runCommand(shell: Shell, node: Command): void {
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  if (node.name && DECLARES.test(node.name.value)) return declare(shell, node);
  if (node.name && isIdle(shell, node, node.name)) {
    shell.print(hole(`$(${node.name.value})`, shell.script.source[0]!));
    return void (shell.status = {
      subject: /^(?:grep|which|type)$/.test(node.name.value) ? node.args.map(({ text }) => text).join() : undefined,
    });
  }
  const words = node.name ? [node.name, ...node.args] : [];
  const argv = words.flatMap((word) =>
    expandWord(shell, word.type === 'Word' ? word : { ...word, type: 'Word', value: '' }),
  );
  withRedirections(shell, node.redirects, () => {
    const before = assignments.map(({ name }) => [name, shell.variables.get(name)] as const);
    for (const assignment of assignments) assign(shell, assignment, argv.length > 0 || undefined);
    shell.status = assignments.some(({ text }) => /\$\(|`/.test(text)) ? {} : true;
    if (!argv.length) return;
    execute(shell, argv);
    restore(shell, before);
  });
}

/** Most commands can have no bearing on Terraform's, and their words need no expanding. */
function isIdle(shell: Shell, { args, redirects }: Command, { value: name, text }: WordNode): boolean {
  if (/[$`\uFFFC]/.test(text) || shell.functions.has(name) || isFollowed(name)) return false;
  const isSilent =
    !shell.output &&
    redirects.every((node) => node.type === 'HereDoc' || /^&?\d$|^\/dev\//.test(node.target?.value ?? ''));
  if (name === 'printf' ? args[0]?.text === '-v' : builtins.has(name) || name === 'tee') return false;
  const isHeard = !isSilent && (redirects.length > 0 || name === 'printf' || utilities.has(name));
  return !isHeard && !args.some((argument) => /\$\(|`/.test(argument.text) && namesTerraform(argument.text));
}

function execute(shell: Shell, argv: Word[]): void {
  const [program, ...args] = argv as [Word, ...Word[]];
  const name = flat(program.text);
  const { location } = program.site;
  if (shell.functions.has(name)) return callFunction(shell, name, args);
  if (builtins.has(name)) return builtins.get(name)!(shell, args, location);
  shell.print(utilities.get(name)?.(shell, args, location) ?? hole(`$(${name})`, location));
  shell.status = /^(?:grep|command)$/.test(name) ? { subject: argv.map(({ text }) => flat(text)).join() } : {};
  if (!utilities.has(name) || isFollowed(name)) launch(shell.trace, argv, shell.process, shell.input);
}

export function callFunction(shell: Shell, name: string, args: Word[] | undefined): void {
  const { node, script } = shell.functions.get(name)!;
  const outer = { args: shell.args, script: shell.script, hidden: shell.hidden, functions: shell.functions };
  shell.called.add(name);
  if (!shell.output && onlyPrints(shell, node)) return void (shell.status = {});
  // So that a wrapper named `terraform` reaches the program, and recursion ends.
  const functions = new Map(shell.functions);
  functions.delete(name);
  Object.assign(shell, { args, script, hidden: new Map(), functions });
  run(shell, node.body);
  restore(shell, shell.hidden);
  Object.assign(shell, outer);
  // Which `return` was taken may have been a guess.
  shell.status = {};
  if (shell.ended === 'return') shell.ended = undefined;
}

function restore(shell: Shell, saved: Iterable<readonly [string, Variable | undefined]>): void {
  for (const [name, variable] of saved) shell.put(name, variable);
}

function assign(shell: Shell, node: Assignment, exported?: boolean): void {
  const { name, value } = node;
  const { location } = new Expander(shell, { pos: node.pos, end: node.pos + name.length });
  const before = shell.variables.get(name)?.values;
  if (node.index || (value.type === 'ArrayValue' && value.elements.some(({ text }) => /^\[.*?\]=/.test(text)))) {
    return shell.forget(name, location);
  }
  if (value.type === 'ArrayValue') {
    const elements = value.elements.flatMap((element) => expandWord(shell, element));
    return shell.set(name, [...((node.append && before) || []), ...elements], exported);
  }
  const { text, site } = expandValue(shell, value);
  // The quotes around each addition are not ones that the value has lost.
  const parts = node.append ? [before?.[0]?.text ?? hole(`$${name}`, location), text].map(unquoted) : [text];
  shell.set(name, [{ text: shell.trace.bounded(parts.flat()), site, name: literal(name, location)[0] }], exported);
}

/** `declare -A name=([key]=value …)`. Bash keeps the keys in another order, which changes no quoting. */
function assignPairs(shell: Shell, node: Assignment): void {
  const pairs = node.value.type === 'ArrayValue' ? node.value.elements.map((item) => expandValue(shell, item)) : [];
  const keys = pairs.map(({ text }) => /^\[([\w.-]+)\]=/.exec(flat(text))?.[1]);
  if (!pairs.length || !keys.every((key) => key !== undefined))
    return shell.forget(node.name, new Expander(shell, node).location);
  const values = pairs.map(({ text, site }, index) => ({ text: slice(text, `[${keys[index]}]=`.length), site }));
  shell.put(node.name, { values, keys });
}

function declare(shell: Shell, node: Command): void {
  const command = node.name!.value;
  const options = node.args.map(({ text }) => (text.startsWith('-') ? text : '')).join('');
  const exported = command === 'export' ? !options.includes('n') : options.includes('x');
  const hide = (name: string): void => {
    if (command === 'local' && !shell.hidden.has(name))
      shell.hidden = new Map(shell.hidden).set(name, shell.variables.get(name));
  };
  for (const argument of node.args) {
    if (argument.type === 'Assignment') {
      hide(argument.name);
      assign(shell, argument, exported || undefined);
      // What is assigned to a reference goes to the variable that it names.
      const referent = command !== 'export' && options.includes('n') && shell.variables.get(argument.name)?.values[0];
      if (referent) shell.forget(flat(referent.text), referent.site.location);
      if (options.includes('A')) assignPairs(shell, argument);
      else if (command !== 'export' && /[ilnu]/.test(options))
        shell.forget(argument.name, new Expander(shell, argument).location);
      continue;
    }
    for (const { text, site } of expandWord(shell, argument)) {
      const [, name, equals] = /^(\w+)(=|$)/.exec(flat(text)) ?? [];
      if (!name) {
        // As in `export $(cut -d= -f1 .env)`.
        if (exported && known(text) === undefined)
          for (const [key, { values }] of shell.variables) shell.set(key, values, true);
        continue;
      }
      hide(name);
      const named = respell(
        slice(text, 0, name.length).filter((piece) => piece.text),
        name,
      )[0];
      const values = equals
        ? [{ text: slice(text, name.length + 1), site, name: named }]
        : shell.variables.get(name)?.values;
      if (command === 'local' && !equals) shell.set(name, []);
      else if (values) shell.set(name, values, exported || undefined);
      else shell.set(name, [{ text: hole(`$${name}`, site.location), site }], exported || undefined);
    }
  }
  shell.status = true;
}

export function withRedirections(shell: Shell, redirections: readonly Redirection[], body: () => void): void {
  const { input, output } = shell;
  let target: { name: Text; append: boolean } | undefined;
  for (const node of redirections) {
    const word = node.type !== 'HereDoc' && node.target ? expandValue(shell, node.target) : undefined;
    if (node.type === 'HereDoc') shell.input = expandHereDocument(shell, node);
    else if (!word) continue;
    else if (node.type === 'HereString') shell.input = [...word.text, ...literal('\n', word.site.location)];
    else if (node.operator === '<') shell.input = hole('…', word.site.location);
    else if (!node.descriptor || ('value' in node.descriptor && node.descriptor.value === 1)) {
      target = { name: word.text, append: node.operator.endsWith('>>') };
    }
  }
  if (target) shell.output = [];
  body();
  shell.input = input;
  if (!target) return;
  shell.trace.generates ||= /\.(?:tf|tofu)(?:\.json)?$/.test(flat(target.name));
  if (!/^(?:\/dev\/|\d$)/.test(flat(target.name)))
    shell.trace.write(shell.process, known(target.name), shell.output!, target.append);
  shell.output = output;
}
