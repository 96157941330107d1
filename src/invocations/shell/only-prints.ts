import type { Command, Function as ShellFunction, Redirection, SyntaxNode } from 'unbash';
import { memoize } from '../../module/memoize.ts';
import type { Shell } from './state.ts';

const HARMLESS = /^(?:echo|printf|local|test|\[|:|true|return|shift|tput|date)$/;

const writesFile = (node: Redirection): boolean =>
  node.type !== 'HereDoc' && !/^&?\d$|^\/dev\//.test(node.target?.value ?? '');

/** The simple commands of a function. Nothing, if it has a construct that may do more than they show. */
function commandsOf(node: SyntaxNode | undefined): (Command | undefined)[] {
  switch (node?.type) {
    case undefined:
    case 'TestCommand':
      return [];
    case 'Command':
      return [node];
    case 'Statement':
      return commandsOf(node.command);
    case 'CompoundList':
    case 'AndOr':
    case 'Pipeline':
      return node.commands.flatMap(commandsOf);
    case 'BraceGroup':
      return commandsOf(node.body);
    case 'If':
      return [...[node, ...node.elif].flatMap((arm) => [arm.clause, arm.then]), node.else].flatMap(commandsOf);
    case 'Case':
      return node.items.flatMap(({ body }) => commandsOf(body));
    case 'ArithmeticCommand':
      return /[^=!<>]=(?!=)|\+\+|--/.test(node.body) ? [undefined] : [];
  }
  return [undefined];
}

/** The names that a function may call, if it sets only its own variables and writes no file. */
const calleesOf = memoize(({ body }: ShellFunction): string[] | undefined => {
  const commands = commandsOf(body);
  const locals = new Set<string>();
  const callees: string[] = [];
  for (const command of commands) {
    if (!command || command.redirects.some(writesFile)) return undefined;
    const { name, args, prefix } = command;
    const assignments = prefix.filter((item) => item.type === 'Assignment');
    const source = [...assignments, ...args].map(({ text }) => text).join(' ');
    const isLocal = name?.text === 'local';
    // A reference or a global is not the function's own.
    if (isLocal && args.some(({ text }) => /^-\w*[ng]/.test(text))) return undefined;
    if (isLocal)
      for (const argument of args) locals.add(argument.type === 'Assignment' ? argument.name : argument.text);
    const assigned = [...assignments.map((item) => item.name), ...(args[0]?.text === '-v' ? [args[1]?.text] : [])];
    if (name && !HARMLESS.test(name.text)) return undefined;
    if (assigned.some((variable) => !locals.has(variable ?? '')) || /`|\{\w+:?=/.test(source)) return undefined;
    callees.push(
      ...(name ? [name.text] : []),
      ...[...source.matchAll(/\$\((?!\()\s*([^\s)]*)/g)].map(([, first]) => first!),
    );
  }
  return callees.every((name) => HARMLESS.test(name)) ? callees : undefined;
});

/** Scripts spend most of their steps in helpers that print banners and log lines, which need no running. */
export const onlyPrints = (shell: Shell, node: ShellFunction): boolean =>
  !!calleesOf(node)?.every((name) => !shell.functions.has(name));
