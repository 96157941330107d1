import { parse, type AndOr, type Case, type CompoundList, type If, type ParsedScript, type SyntaxNode } from 'unbash';
import { branch, combine, not, OPAQUE } from '../facts.ts';
import { namesTerraform } from '../file-names.ts';
import { GivenUp, TOO_DEEP } from '../limits.ts';
import { flat, hole, slice, wordOf, type Text, type Word } from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import { callFunction, runCommand, withRedirections } from './command.ts';
import { Shell, type Dialect, type Script } from './state.ts';
import { extendedTest, matches } from './tests.ts';
import { Expander, expandValue, expandWord } from './words.ts';

const MAX_ITERATIONS = 24;

const trees = new WeakMap<Text, ParsedScript>();

/** Runs a script in a new shell, and gives its last state. Functions that it never calls are run at the end. */
export function runShell(trace: Trace, script: Script, process: Process, dialect: Dialect, args?: Word[]): Shell {
  const shebang = /^#!.*/.exec(flat(slice(script.source, 0, 80)))?.[0];
  const shell = new Shell(trace, process, shebang ? (shebang.includes('bash') ? 'bash' : 'sh') : dialect, script);
  shell.args = args;
  runScript(shell, script);
  // Last first, as a function usually stands above those that call it.
  for (const [name, defined] of [...shell.functions].reverse()) {
    if (defined.script !== script || shell.called.has(name) || args) continue;
    if (!namesTerraform(flat(slice(script.source, defined.node.body.pos, defined.node.end)))) continue;
    callFunction(Object.assign(shell.copy(), { ended: undefined }), name, undefined);
  }
  return shell;
}

/** Runs a script in this shell. Gives false if it does not parse. */
export function runScript(shell: Shell, script: Script): boolean {
  const tree = trees.get(script.source) ?? shell.trace.parse('shell', flat(script.source), parse);
  trees.set(script.source, tree);
  if (tree.errors?.some(({ message }) => message.includes('nesting depth'))) throw new GivenUp(TOO_DEEP);
  if (tree.errors?.length) return false;
  const outer = shell.script;
  shell.script = script;
  runList(shell, tree);
  shell.script = outer;
  return true;
}

/** What `$(…)` gives. */
export function capture(shell: Shell, script: ParsedScript): Text {
  const inner = Object.assign(shell.copy(), { output: [] as Text });
  runList(inner, script);
  return slice(inner.output, 0, flat(inner.output).replace(/\n+$/, '').length);
}

function runList(shell: Shell, { commands }: Pick<CompoundList, 'commands'>): void {
  for (const { command } of commands) if (!shell.ended) run(shell, command);
}

export function run(shell: Shell, node: SyntaxNode): void {
  shell.trace.step(() => {
    switch (node.type) {
      case 'Command':
        return runCommand(shell, node);
      case 'CompoundList':
        return runList(shell, node);
      case 'BraceGroup':
        return runList(shell, node.body);
      case 'Subshell':
        return void (shell.output = apart(shell, node.body).output);
      case 'Redirected':
        return withRedirections(shell, node.redirects, () => run(shell, node.command));
      case 'Function':
        shell.trace.handle(shell.functions);
        return void (shell.functions = new Map(shell.functions).set(node.name.value, { node, script: shell.script }));
      case 'AndOr':
        return andOr(shell, node, 0);
      case 'If':
        return conditional(shell, [node, ...node.elif], node.else);
      case 'Case':
        return select(shell, expandValue(shell, node.word).text, node.items);
      case 'TestCommand':
        return void (shell.status = extendedTest(shell, node.expression));
      case 'Pipeline':
        if (node.commands.length === 1) run(shell, node.commands[0]!);
        else
          shell.print(
            node.commands.reduce((input, next) => apart(shell, next, { input, output: [] }).output, shell.input) ?? [],
          );
        if (node.prefixes.some(({ type }) => type === 'Negation')) shell.status = not(shell.status);
        return;
      case 'For':
      case 'Select': {
        const values = node.type === 'For' ? node.wordlist?.flatMap((word) => expandWord(shell, word)) : undefined;
        return forEach(shell, node.name.value, values ?? shell.args, node);
      }
      case 'While':
        return repeat(shell, node, () => [node.clause, node.body].forEach((list) => runList(shell, list)));
      case 'ArithmeticFor':
      case 'ArithmeticCommand': {
        const source = flat(
          slice(
            shell.script.source,
            node.pos,
            'body' in node && node.type === 'ArithmeticFor' ? node.body.pos : node.end,
          ),
        );
        for (const [name] of source.matchAll(/\w+(?=\s*(?:[-+*/]?=(?!=)|\+\+|--))|(?<=\+\+|--)\w+/g)) {
          shell.forget(name, new Expander(shell, node).location);
        }
        shell.status = OPAQUE;
        if (node.type === 'ArithmeticFor') repeat(shell, node, () => runList(shell, node.body));
      }
    }
  });
}

/** Runs a command in a subshell. */
function apart(shell: Shell, node: SyntaxNode, streams: Partial<Shell> = {}): Shell {
  const inner = Object.assign(shell.copy(), streams);
  run(inner, node);
  shell.status = inner.ended ? {} : inner.status;
  return inner;
}

function andOr(shell: Shell, node: AndOr, index: number): void {
  const command = node.commands[index]!;
  run(shell, command);
  if (shell.ended || index === node.operators.length) return;
  // A test goes either way. Any other command is expected to succeed.
  const isTest = typeof shell.status !== 'boolean' && (shell.status.subject !== undefined || !!shell.status.isOpaque);
  const rest = (state: Shell, succeeded: boolean): void => {
    const next = node.operators.indexOf(succeeded ? '&&' : '||', index);
    if (next >= 0) andOr(state, node, next + 1);
    else state.status = succeeded;
  };
  branch(shell, shell.status, rest, !isTest);
}

function conditional(shell: Shell, [first, ...rest]: Pick<If, 'clause' | 'then'>[], otherwise?: CompoundList): void {
  if (!first) return otherwise && runList(shell, otherwise);
  runList(shell, first.clause);
  if (shell.ended) return;
  branch(shell, shell.status, (state, holds) =>
    holds ? runList(state, first.then) : conditional(state, rest, otherwise),
  );
}

function select(shell: Shell, subject: Text, items: Case['items']): void {
  const arms: ((state: Shell) => void)[] = [];
  let { facts } = shell;
  let isCovered = false;
  for (const { pattern, body } of items) {
    const truth = combine(
      pattern.map((word) => facts.answer(matches(shell, subject, word))),
      true,
    );
    const assumed = facts.assuming(truth, true);
    if (truth !== false) arms.push((state) => runList(Object.assign(state, { facts: assumed }), body));
    if ((isCovered = truth === true)) break;
    facts = facts.assuming(truth, false);
  }
  // A value that no item names is not one that the script expects, unless every item leaves.
  const state = shell.trace.explore(shell, arms);
  if (isCovered || !state.ended) Object.assign(shell, state);
}

function forEach(
  shell: Shell,
  name: string,
  values: Word[] | undefined,
  node: SyntaxNode & { body: CompoundList },
): void {
  const isKnown = values?.every(({ text }) => !/[*?\uFFFC]|\{.+\.\./.test(flat(text)));
  if (!values || !isKnown || values.length > MAX_ITERATIONS) {
    const { location } = new Expander(shell, node);
    return repeat(shell, node, () => {
      shell.set(name, [wordOf(hole(`$${name}`, location), location)]);
      runList(shell, node.body);
    });
  }
  for (const value of values) {
    shell.set(name, [value]);
    runList(shell, node.body);
    if (shell.ended === 'continue') shell.ended = undefined;
    if (shell.ended) break;
  }
  if (shell.ended === 'break') shell.ended = undefined;
}

/** A loop that runs an unknown number of times: whatever its body may assign is unknown afterwards. */
function repeat(shell: Shell, node: SyntaxNode, body: () => void): void {
  const { args, cwd } = shell;
  body();
  const source = flat(slice(shell.script.source, node.pos, node.end));
  const { location } = new Expander(shell, node);
  for (const [, name] of source.matchAll(/(?:^|[\s;&|()])(\w+)(?:\[[^\]\s]*\])?\+?=/g)) shell.forget(name!, location);
  shell.print(hole('…', location));
  Object.assign(shell, { ended: undefined, status: {}, args: shell.args === args ? args : undefined });
  if (shell.cwd !== cwd) shell.cwd = undefined;
}
