import path from 'node:path';
import type { Location } from '../../module/files.ts';
import { masked, pathText } from '../paths.ts';
import { escaped } from '../shell/patterns.ts';
import * as t from '../text.ts';
import type { Trace } from '../trace.ts';
import { closing, findOutside } from './parse.ts';

export interface Variable extends t.Word {
  /** Set with `=`, so that it is expanded each time it is used. */
  isLazy?: boolean;
}

export interface Scope {
  trace: Trace;
  variables: Map<string, Variable>;
  cwd: string | undefined;
  /** For `$(eval …)`. */
  read(source: t.Text): void;
}

const escape = (text: string): string => text.replaceAll('$', '$$$$');

/** Make has no quotes: only `$` and, outside a recipe, `#` need care. */
export const recipeStyle: t.Style = { escape };
export const valueStyle: t.Style = {
  escape: (text) => escape(text).replaceAll('#', '\\#'),
  write: (parts) => parts.map((part) => (typeof part === 'string' ? valueStyle.escape!(part) : part.source)).join(''),
};

export const wordsOf = (text: t.Text): t.Text[] => t.split(text, /\s+/g).filter((word) => t.flat(word));

export function expand(scope: Scope, text: t.Text): t.Text {
  const source = t.flat(text);
  const result: t.Text = [];
  let at = 0;
  for (let dollar; (dollar = source.indexOf('$', at)) >= 0;) {
    const end = closing(source, dollar + 1) + 1;
    const written = t.slice(text, dollar, end);
    result.push(...t.slice(text, at, dollar));
    if (source[dollar + 1] === '$') result.push(...t.respell(written, '$'));
    else {
      const location = t.extent(written, written[0]!);
      const inside = end - dollar > 2 ? t.slice(text, dollar + 2, end - 1) : t.slice(text, dollar + 1, end);
      const value = scope.trace.step(() => reference(scope, inside, location));
      const open = t.hole(t.shown(written), location);
      const isShellName = /^\$[a-z]\w/i.test(source.slice(dollar, dollar + 3));
      result.push(...t.expanded(value ?? (isShellName ? t.because('make-dollar', open) : open), location, 'host'));
    }
    at = end;
  }
  return scope.trace.bounded([...result, ...t.slice(text, at)]);
}

export function valueOf(scope: Scope, name: string | undefined): t.Text | undefined {
  const variable = name === undefined ? undefined : scope.variables.get(name);
  return variable?.isLazy ? expand(scope, variable.text) : variable?.text;
}

function reference(scope: Scope, inside: t.Text, at: Location): t.Text | undefined {
  const source = t.flat(inside);
  const call = /^([a-z-]+)\s+/.exec(source);
  // `$(names:%=…)` is short for `patsubst`.
  const name = /^[\w-]+(?=:%=)/.exec(source)?.[0];
  if (name) {
    const args = [t.literal('%', at), t.slice(inside, `${name}:%=`.length), t.literal(`$(${name})`, at)];
    return callFunction(scope, 'patsubst', args, at);
  }
  if (!call) return valueOf(scope, t.known(expand(scope, inside)));
  const args: t.Text[] = [];
  const limit = ARITY[call[1]!] ?? (call[1] === 'call' ? Infinity : 1);
  let from = call[0].length;
  for (let comma; args.length + 1 < limit && (comma = findOutside(source, /,/, from)); from = comma.index + 1) {
    args.push(t.slice(inside, from, comma.index));
  }
  return callFunction(scope, call[1]!, [...args, t.slice(inside, from)], at);
}

const ARITY: Record<string, number> = { if: 3, foreach: 3, subst: 3, patsubst: 3, addprefix: 2, addsuffix: 2, or: 2 };

function callFunction(scope: Scope, name: string, args: t.Text[], at: Location): t.Text | undefined {
  const value = (index: number, inner = scope): t.Text => expand(inner, args[index] ?? []);
  const spaced = (words: t.Text[]): t.Text => t.join(words, t.literal(' ', at));
  const bind = (names: [string, t.Text][]): Scope => ({
    trace: scope.trace,
    cwd: scope.cwd,
    read: (source) => scope.read(source),
    variables: new Map([...scope.variables, ...names.map(([key, text]) => [key, t.wordOf(text, at)] as const)]),
  });
  const first = value(0);
  const plain = t.known(first);
  switch (name) {
    case 'if':
      return value((plain === undefined ? scope.trace.choose([true, false]) : plain.trim()) ? 1 : 2);
    case 'or':
      return plain === '' ? value(1) : first;
    case 'call':
      return valueOf(bind(args.map((_, index) => [String(index), value(index)])), plain?.trim());
    case 'eval':
      scope.read(first);
      return [];
    case 'info':
    case 'warning':
    case 'error':
      return [];
    case 'shell':
      return plain?.trim() === 'pwd' && scope.cwd ? pathText(scope.cwd, at) : undefined;
  }
  const subject = name === 'foreach' ? value(1) : args.length > 1 ? value(args.length - 1) : first;
  if (plain === undefined || t.known(subject) === undefined) return undefined;
  const words = wordsOf(subject);
  const paths = (change: (name: string) => string): t.Text =>
    spaced(words.map((word) => t.respell(word, change(t.flat(word)))));
  switch (name) {
    case 'strip':
      return spaced(words);
    case 'firstword':
      return words[0] ?? [];
    case 'lastword':
      return words.at(-1) ?? [];
    case 'subst':
      return plain ? t.replace(subject, new RegExp(escaped(plain), 'g'), () => value(1)) : undefined;
    case 'patsubst':
      return plain === '%' ? spaced(words.map((word) => t.replace(value(1), /%/g, () => word))) : undefined;
    case 'addprefix':
      return spaced(words.map((word) => [...first, ...word]));
    case 'addsuffix':
      return spaced(words.map((word) => [...word, ...first]));
    case 'foreach':
      return spaced(words.map((word) => value(2, bind([[plain.trim(), word]]))));
    case 'dir':
      return paths((file) => `${path.dirname(file)}/`);
    case 'abspath':
    case 'realpath':
      return scope.cwd ? paths((file) => masked(path.resolve(scope.cwd!, file))) : undefined;
  }
  return undefined;
}
