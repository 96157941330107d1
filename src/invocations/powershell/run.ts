import path from 'node:path';
import { isUnknown, scalar, stringOf, toJson } from '../data.ts';
import { namesTerraform } from '../file-names.ts';
import { launch } from '../programs.ts';
import * as t from '../text.ts';
import { resolve, type Process, type Trace } from '../trace.ts';
import { collect, evaluate, runAll } from './evaluate.ts';
import { nativeArguments } from './native.ts';
import { parsePowerShell } from './parse.ts';
import { itemsOf, PowerShell, printed, type Passing, type Value } from './state.ts';
import type { Block, Command, Node } from './syntax.ts';

interface Arguments {
  /** By lower-case name. */
  named: Map<string, Value>;
  positional: Value[];
}

const SWITCHES = /^(?:compress|asarray|nonewline|append|force|parent|resolve|passthru)$/;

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
  if (file) ps.variables.set('psscriptroot', stringOf(t.literal(path.dirname(file), source[0]!)));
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
  const output = collect(ps, () => runAll(ps, block.body));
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

function cmdlet(
  ps: PowerShell,
  name: string,
  { named, positional }: Arguments,
  input: Value[] | undefined,
  node: Node,
): Value[] | undefined {
  const at = ps.at(node);
  const first =
    named.get('path') ??
    named.get('literalpath') ??
    named.get('filepath') ??
    named.get('inputobject') ??
    positional.shift();
  const target = first && t.known(printed(first, at));
  const pathValue = (result: string | undefined): Value[] | undefined =>
    result === undefined ? undefined : [stringOf(t.literal(result, at))];
  switch (name) {
    case 'push-location':
    case 'pushd':
    case 'set-location':
    case 'cd':
      if (name.startsWith('push')) ps.folders = [...ps.folders, ps.cwd];
      if (first) ps.cwd = resolve(ps.cwd, target);
      return [];
    case 'pop-location':
    case 'popd':
      [ps.cwd, ps.folders] = [ps.folders.at(-1), ps.folders.slice(0, -1)];
      return [];
    case 'join-path': {
      const parts = [first, named.get('childpath'), ...positional].flatMap((part) => (part ? [printed(part, at)] : []));
      return [stringOf(t.join(parts, t.literal('/', at)))];
    }
    case 'split-path':
      return pathValue(target && !named.has('leaf') ? path.dirname(target) : undefined);
    case 'resolve-path':
      return pathValue(resolve(ps.cwd, target));
    case 'get-location':
      return pathValue(ps.cwd);
    case 'convertto-json': {
      // The pipeline unrolls a list, so one element comes out on its own.
      const isWhole = first && !input && !named.has('asarray');
      const items = input ?? (first ? [first] : []);
      const value: Value =
        isWhole || (items.length === 1 && !named.has('asarray')) ? items[0]! : { kind: 'list', items };
      return [stringOf(toJson(value, at, named.has('compress') ? undefined : ''))];
    }
    case 'foreach-object':
    case 'foreach':
    case '%':
      if (first?.kind !== 'closure') return undefined;
      return collect(ps, () => {
        for (const item of input ?? []) {
          ps.variables.set('_', item).set('psitem', item);
          runAll(ps, first.block.body);
          if (ps.ended === 'return') ps.ended = undefined;
        }
      });
    case 'where-object':
    case 'sort-object':
      return input;
    case 'write-output':
    case 'echo':
      return first && [...itemsOf(first), ...positional];
    case 'invoke-expression':
    case 'iex': {
      const source = printed(named.get('command') ?? first ?? input?.[0] ?? ps.unknown(node), at);
      if (source.length) ps.trace.step(() => runPowerShell(ps.trace, source, ps, ps.passing));
      return undefined;
    }
    case 'set-content':
    case 'add-content':
    case 'out-file': {
      const content = input ?? itemsOf(named.get('value') ?? positional[0] ?? ps.unknown(node));
      ps.trace.generates ||= !!first && t.flat(printed(first, at)).endsWith('.tf');
      const lines = content.flatMap((line) => [...printed(line, at), ...t.literal('\n', at)]);
      ps.trace.write(ps, target, lines, name === 'add-content' || named.has('append'));
      return [];
    }
  }
  return /^(?:write|out|set|remove|import|start)-/.test(name) ? [] : undefined;
}
