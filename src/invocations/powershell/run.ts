import path from 'node:path';
import { isUnknown, scalar, stringOf } from '../data.ts';
import { namesTerraform } from '../file-names.ts';
import { pathText } from '../paths.ts';
import { launch } from '../programs.ts';
import * as t from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import { cmdlet, type Arguments } from './cmdlets.ts';
import { collect, evaluate, runAll } from './evaluate.ts';
import { nativeArguments } from './native.ts';
import { parsePowerShell } from './parse.ts';
import { PowerShell, printed, type Passing, type Value } from './state.ts';
import type { Block, Command, Node } from './syntax.ts';

const SWITCHES = /^(?:compress|asarray|nonewline|append|force|parent|resolve|passthru|wait|nonewwindow)$/;

/** Runs a script, from a file if `file` is given. Functions that it never calls are run at the end. */
export function runPowerShell(
  trace: Trace,
  source: t.Text,
  process: Process,
  passing: Passing,
  file?: string,
): Process {
  const characters = t.flat(source);
  const script = trace.parse('powershell', characters, parsePowerShell);
  const needsCore = /^#!.*pwsh|^#requires -(?:version 7|psedition core)/im.test(characters);
  const ps = new PowerShell(trace, source, process, needsCore && passing === 'either' ? 'standard' : passing);
  if (!script) return ps;
  if (file) ps.variables.set('psscriptroot', stringOf(pathText(path.dirname(file), source[0]!)));
  bind(ps, script, undefined);
  runAll(ps, script.body);
  for (const block of [...ps.functions.values()].reverse()) {
    if (!ps.called.has(block) && namesTerraform(t.flat(ps.text(block))))
      call(Object.assign(ps.copy(), { ended: undefined }), block, undefined);
  }
  return ps;
}

/** Without a known caller, a parameter has its default or whatever its type allows. */
function bind(ps: PowerShell, block: Block, args: Arguments | undefined): void {
  const positional = [...(args?.positional ?? [])];
  const at = ps.at(block);
  for (const { name, type, fallback } of block.parameters) {
    const key = name.toLowerCase();
    const item = stringOf(t.hole('…', at, 'word'));
    let open: Value = stringOf(t.hole(`$${name}`, at));
    if (type.endsWith('[string[]]')) open = { kind: 'list', items: [item, item], isSample: true };
    else if (/\[(?:bool|switch)\]$/.test(type)) open = scalar(ps.trace.choose([true, false]), at);
    const given = args?.named.get(key) ?? positional.shift();
    const preset = fallback && evaluate(ps, fallback);
    const value =
      given ?? (preset && t.flat(printed(preset, at)) && (args || ps.trace.choose([true, false])) ? preset : open);
    const isList = type.endsWith('[]]') && !isUnknown(value);
    ps.variables.set(
      key,
      isList && value.kind !== 'list'
        ? { kind: 'list', items: [value] }
        : type.endsWith('[string]')
          ? stringOf(printed(value, at))
          : value,
    );
  }
  ps.variables.set('args', args ? { kind: 'list', items: positional } : ps.unknown(block));
}

function call(ps: PowerShell, block: Block, args: Arguments | undefined): Value[] {
  const outer = new Map(ps.variables);
  ps.called.add(block);
  bind(ps, block, args);
  const given = new Map(ps.variables);
  const output = collect(ps, () => runAll(ps, block.body));
  // A hashtable is passed by reference, so the function may have changed the caller's.
  const changed = new Set(
    [...given].flatMap(([name, value]) =>
      value.kind === 'map' && ps.variables.get(name) !== value ? value : [],
    ) as Value[],
  );
  for (const [name, value] of outer) if (changed.has(value)) outer.set(name, ps.unknown(block));
  for (const [, name] of t.flat(ps.text(block)).matchAll(/\$(?:script|global):(\w+)/gi)) {
    outer.set(name!.toLowerCase(), ps.variables.get(name!.toLowerCase()) ?? ps.unknown(block));
  }
  ps.variables = outer;
  if (ps.ended === 'return') ps.ended = undefined;
  return output;
}

function argumentsOf(ps: PowerShell, words: Node[], isSwitch: (name: string) => boolean): Arguments {
  const args: Arguments = { named: new Map(), positional: [] };
  const nameAt = (index: number): string | undefined =>
    words[index] && /^-([a-z]\w*)$/i.exec(t.flat(ps.text(words[index])))?.[1]!.toLowerCase();
  for (let at = 0; at < words.length; at++) {
    const name = nameAt(at);
    if (!name) args.positional.push(evaluate(ps, words[at]!));
    else if (isSwitch(name) || !words[at + 1] || nameAt(at + 1)) args.named.set(name, scalar(true, ps.at(words[at]!)));
    else args.named.set(name, evaluate(ps, words[++at]!));
  }
  return args;
}

export function runCommand(ps: PowerShell, node: Command, input: Value[] | undefined): Value[] {
  const [first, ...words] = node.words as [Node, ...Node[]];
  const at = ps.at(node);
  const callee = evaluate(ps, first);
  const name = t.flat(printed(callee, at)).toLowerCase();
  const block = callee.kind === 'closure' ? callee.block : ps.functions.get(name);
  if (block) {
    const isSwitch = (key: string): boolean =>
      block.parameters.some(({ name, type }) => name.toLowerCase() === key && type.includes('[switch]'));
    const isForwarded = !block.parameters.length;
    return call(
      ps,
      block,
      isForwarded
        ? { named: new Map(), positional: words.map((word) => evaluate(ps, word)) }
        : argumentsOf(ps, words, isSwitch),
    );
  }
  if (!/^\w+-[a-z]+$|^(?:cd|pushd|popd|%|foreach|iex|echo)$/.test(name)) {
    launch(ps.trace, [t.wordOf(printed(callee, at), at), ...nativeArguments(ps, words)], ps);
    return [ps.unknown(node)];
  }
  return (
    cmdlet(
      ps,
      name,
      argumentsOf(ps, words, (key) => SWITCHES.test(key)),
      input,
      node,
    ) ?? [ps.unknown(node)]
  );
}
