import path from 'node:path';
import type { Module } from '../../module/module.ts';
import type { Workspace } from '../../module/workspace.ts';
import { quoteWord } from '../shell/quote.ts';
import { terraformArguments } from '../terragrunt/arguments.ts';
import { Unit } from '../terragrunt/unit.ts';
import * as t from '../text.ts';
import { resolve, type Invocation } from '../trace.ts';
import { parseCommand, variableSources, type Slice, type VariableFlag, type VariableSource } from './arguments.ts';

/** An invocation as Terraform reads it. */
export interface Reading {
  /** Absent for an environment with no command. */
  name?: string;
  /** Where relative paths start when the script runs. */
  cwd: string | undefined;
  module?: Module;
  /** More may be declared than the module shows. */
  isOpen: boolean;
  flags: VariableFlag[];
  /** A last argument that may name a saved plan or a module's folder. */
  operand?: Slice;
  sources: VariableSource[];
  wordOf(slice: Slice): t.Word;
}

/** Nothing, if the command reads no variables. */
export function readCommand(workspace: Workspace, invocation: Invocation): Reading | undefined {
  const { program, env, locate } = invocation;
  const given = invocation.args ?? [];
  const { args, folder } = program === 'terragrunt' ? terraformArguments(given) : { args: given, folder: '.' };
  const variables = Object.fromEntries(
    [...env].flatMap(([name, { text }]) => (name.startsWith('TF_') ? [[name, t.flat(text)]] : [])),
  );
  const argv = invocation.args ? args.map(({ text }) => t.flat(text)) : ['plan'];
  const command = parseCommand(argv, variables);
  if (!command || command.usesSavedPlan) return undefined;

  const name = command.folder?.includes(t.HOLE) ? undefined : (command.folder ?? folder);
  const cwd = resolve(invocation.cwd, name);
  const home = cwd && locate(cwd);
  const unit = home && (program === 'terragrunt' || !invocation.args) ? Unit.at(workspace, home) : undefined;
  const own = home && program !== 'terragrunt' ? workspace.module(home) : undefined;
  // Before 0.15, a last operand named the module's folder.
  const namesFolder = command.operands.some(
    ({ text }) => /^\.\.?$|\/$/.test(text) || (home && workspace.module(path.resolve(home, text)).files.length && text),
  );
  const last = command.operands.at(-1);
  const module = namesFolder ? undefined : unit ? unit.module : own?.files.length ? own : undefined;
  const written = [...invocation.written.keys()]
    .filter((file) => path.dirname(file) === cwd)
    .map((file) => path.basename(file));
  const names = new Set([...(home ? workspace.list(home) : []).map((entry) => entry.name), ...written]);
  return {
    name: invocation.args && command.name,
    cwd,
    module,
    isOpen: invocation.generates || !!unit?.generatesVariables,
    flags: command.flags,
    operand:
      (namesFolder || command.name === 'apply' || last?.text.includes('/')) && last?.source === args.length - 1
        ? last
        : undefined,
    sources: variableSources(command.flags, variables, [...names]),
    wordOf({ source, offsets, text }) {
      const word = typeof source === 'number' ? args[source]! : env.get(source)!;
      if (typeof source === 'string' && source.startsWith('TF_CLI_ARGS')) return withinVariable(word, offsets);
      return {
        ...word,
        text: t.slice(word.text, offsets[0] ?? t.flat(word.text).length, (offsets[0] ?? Infinity) + text.length),
      };
    },
  };
}

/** An argument inside `TF_CLI_ARGS`, where quotes are read once more. */
function withinVariable({ text, site }: t.Word, offsets: number[]): t.Word {
  const characters = t.flat(text);
  const kept = new Set(offsets);
  const [first = 0, last = -1] = [offsets[0], offsets.at(-1)];
  const pieces: t.Text = [];
  for (let at = first; at <= last; at++) {
    const here = t.slice(text, at, at + 1);
    pieces.push(
      ...here.slice(
        0,
        here.findIndex((piece) => piece.text),
      ),
    );
    const piece = here.find((candidate) => candidate.text)!;
    if (kept.has(at)) pieces.push(piece);
    else if (piece.text === '"' || piece.text === "'") pieces.push({ ...piece, text: '', removed: piece.text });
  }
  const before = characters.slice(0, first);
  const [head = '', name = ''] = /^([^]*-var[= ]+)['"]?(\S*)$/.exec(before)?.slice(1) ?? [];
  const tail = characters.slice(last + 1).replace(/^['"]+/, '');
  const write: t.Style['write'] = (parts) =>
    head && parts.every((part) => typeof part === 'string') && !text.some((piece) => piece.via?.length)
      ? site.write?.([head + quoteWord([name + parts.join('')], (source) => source) + tail])
      : undefined;
  return { text: pieces, site: { location: site.location, text: pieces, write } };
}
