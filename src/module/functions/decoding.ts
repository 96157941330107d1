import type { Source } from '../files.ts';
import { memoize } from '../memoize.ts';
import type { Module } from '../module.ts';
import { ANY } from '../types.ts';
import { bool, NULL, number, string, textOf, UNKNOWN, type Value } from '../value.ts';
import type { ConfigFile } from '../workspace.ts';
import type { Builtin, Builtins } from './function.ts';

/** Text to plain data, with `undefined` for what cannot be told. It throws on text that is not valid. */
type Parser = (text: string) => unknown;

/** Larger documents are data, which no rule gains from. */
const MAX_DECODED = 50_000;
const MAX_DEPTH = 100;

const LIBRARIES = { yamldecode: () => import('./yaml.ts'), csvdecode: () => import('./csv.ts') };
type Format = keyof typeof LIBRARIES;

const parsers: Partial<Record<string, Parser>> = { jsondecode: JSON.parse };

const formatsIn = memoize(({ text }: ConfigFile) =>
  (Object.keys(LIBRARIES) as Format[]).filter((name) => text.includes(name)),
);
const formatsOf = memoize((module: Module) => new Set<string>(module.files.flatMap(formatsIn)));

/** Evaluation cannot wait, so a module's YAML and CSV are unknown until this has loaded their parsers. */
export async function loadDecoders(module: Module): Promise<void> {
  for (const name of formatsOf(module)) parsers[name] ??= (await LIBRARIES[name as Format]()).decode;
}

function valueOf(data: unknown, depth: number): Value {
  if (depth > MAX_DEPTH) throw new RangeError('too deep');
  if (Array.isArray(data)) return { kind: 'tuple', items: data.map((item) => valueOf(item, depth + 1)) };
  if (typeof data === 'string') return string(data);
  if (typeof data === 'number') return number(data);
  if (typeof data === 'boolean') return bool(data);
  if (!data) return data === null ? NULL : UNKNOWN;
  return {
    kind: 'object',
    entries: new Map(Object.entries(data).map(([name, item]) => [name, valueOf(item, depth + 1)])),
  };
}

function decoder(name: string): Builtin {
  const decode = (text: string | undefined): Value | undefined => {
    try {
      return text && text.length <= MAX_DECODED ? valueOf(parsers[name]!(text), 0) : undefined;
    } catch {
      return undefined;
    }
  };
  const decodeFile = memoize((source: Source) => decode(source.text));
  return {
    type: ANY,
    run([value], { evaluator }) {
      // What another module has loaded must not change this one's findings.
      if (!parsers[name] || (name in LIBRARIES && !formatsOf(evaluator.root.module).has(name))) return undefined;
      const text = textOf(value);
      const source = value?.kind === 'string' && value.file ? evaluator.module.workspace.read(value.file) : undefined;
      if (source && 'text' in source && source.text === text) return decodeFile(source);
      return evaluator.spend(name in LIBRARIES ? (text?.length ?? 0) : 0) ? decode(text) : undefined;
    },
  };
}

export const decodingFunctions = (): Builtins =>
  Object.fromEntries(['jsondecode', ...Object.keys(LIBRARIES)].map((name) => [name, decoder(name)]));
