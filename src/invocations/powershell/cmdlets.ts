import path from 'node:path';
import type { Location } from '../../module/files.ts';
import { filtered, stringOf, toJson } from '../data.ts';
import { pathText } from '../paths.ts';
import { launch } from '../programs.ts';
import * as t from '../text.ts';
import { resolve } from '../trace.ts';
import { splitCommandLine } from '../windows.ts';
import { collect, runAll } from './evaluate.ts';
import { runPowerShell } from './run.ts';
import { itemsOf, printed, type PowerShell, type Value } from './state.ts';
import type { Node } from './syntax.ts';

export interface Arguments {
  /** By lower-case name. */
  named: Map<string, Value>;
  positional: Value[];
}

/** `ConvertTo-Json` writes a collection below its `-Depth` as a string. */
function cutOff(value: Value, depth: number, at: Location): Value {
  if (value.kind !== 'list' && value.kind !== 'map') return value;
  if (depth < 0) return stringOf(printed(value, at));
  return value.kind === 'list'
    ? { ...value, items: value.items.map((item) => cutOff(item, depth - 1, at)) }
    : { ...value, entries: new Map([...value.entries].map(([key, item]) => [key, cutOff(item, depth - 1, at)])) };
}

/** What a cmdlet puts out, when that can be known. */
export function cmdlet(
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
    result === undefined ? undefined : [stringOf(pathText(result, at))];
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
      const depth = Number(named.has('depth') ? t.known(printed(named.get('depth')!, at)) : 2);
      return [stringOf(toJson(cutOff(value, depth, at), at, named.has('compress') ? undefined : ''))];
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
      return input && filtered(input);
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
    case 'start-process': {
      const items = itemsOf(named.get('argumentlist') ?? named.get('args') ?? positional[0] ?? ps.unknown(node));
      const line = t.join(
        items.map((item) => printed(item, at)),
        t.literal(' ', at),
      );
      const args = splitCommandLine(t.because('start-process', line)).map((text) => t.wordOf(text, at));
      const folder = named.get('workingdirectory');
      const cwd = folder ? resolve(ps.cwd, t.known(printed(folder, at))) : ps.cwd;
      if (first) launch(ps.trace, [t.wordOf(printed(first, at), at), ...args], { ...ps, cwd });
      return undefined;
    }
    case 'set-item':
    case 'new-item': {
      const [variable, value] = [/^env:[\\/]?(\w+)$/i.exec(target ?? '')?.[1], named.get('value') ?? positional[0]];
      if (!variable || !value) return undefined;
      ps.env.set(variable, { ...t.wordOf(printed(value, at), at), name: t.respell(printed(first!, at), variable)[0] });
      return [];
    }
    case 'remove-item': {
      const variable = /^env:[\\/]?(\w+)(\*?)$/i.exec(target ?? '');
      for (const key of variable ? [...ps.env.keys()] : [])
        if (variable![2] ? key.startsWith(variable![1]!) : key === variable![1]) ps.env.delete(key);
      return [];
    }
    case 'add-member':
      for (const [key, value] of ps.variables)
        if (value === first || input?.includes(value)) ps.variables.set(key, ps.unknown(node));
      return undefined;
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
