import { parseFile, parseTemplate, type ParsedExpression, type ParsedFile } from '../hcl/parse.ts';
import { BlockStore } from '../hcl/reuse.ts';
import type { Template } from '../hcl/syntax.ts';
import type { FileReader, Source, Unreadable } from './files.ts';
import { memoize } from './memoize.ts';
import { Module } from './module.ts';

export type ConfigFile = Source & ParsedFile;
export type TemplateFile = Source & ParsedExpression<Template>;

const stores = new WeakMap<Source, BlockStore>();

/** Lets the parse of an open file reuse the blocks of its earlier text, whose tree must not be used again. */
export function succeed(earlier: Source | undefined, source: Source): void {
  stores.set(source, (earlier && stores.get(earlier)) ?? new BlockStore());
  if (earlier) stores.delete(earlier);
}

export const asConfig = memoize((source: Source): ConfigFile => ({
  ...source,
  ...parseFile(source.text, source.path, stores.get(source)),
}));

/** Each takes about a kilobyte to parse and render. */
const MAX_SEQUENCES = 100_000;

export const asTemplate = memoize((source: Source): TemplateFile => {
  let count = 0;
  for (const { index: start } of source.text.matchAll(/[$%]\{/g)) {
    if (++count <= MAX_SEQUENCES) continue;
    const message = 'This template has more than 100,000 interpolations and directives, so it was not checked.';
    return { ...source, ...parseTemplate(''), errors: [{ start, end: start + 2, message, tooDeep: true }] };
  }
  return { ...source, ...parseTemplate(source.text) };
});

/** The files as they are at one moment. It is cheap: make a new one after any change. */
export class Workspace {
  /** Hears of every file and folder that is asked for. */
  onRead?: (kind: 'file' | 'folder', path: string) => void;
  private readonly sources = new Map<string, Source | Unreadable>();
  private readonly listings = new Map<string, ReturnType<FileReader['list']>>();
  private readonly modules = new Map<string, Module>();

  constructor(private readonly reader: FileReader) {}

  read(path: string): Source | Unreadable {
    this.onRead?.('file', path);
    let source = this.sources.get(path);
    if (!source) this.sources.set(path, (source = this.reader.read(path)));
    return source;
  }

  list(folder: string): ReturnType<FileReader['list']> {
    this.onRead?.('folder', folder);
    let entries = this.listings.get(folder);
    if (!entries) this.listings.set(folder, (entries = this.reader.list(folder)));
    return entries;
  }

  /** A file of HCL or of Terraform's JSON syntax, if it can be read. */
  config(path: string): ConfigFile | undefined {
    const source = this.read(path);
    return 'text' in source ? asConfig(source) : undefined;
  }

  /** The module in a folder. It has no files when the folder holds no configuration. */
  module(folder: string): Module {
    let module = this.modules.get(folder);
    if (!module) this.modules.set(folder, (module = new Module(this, folder)));
    return module;
  }
}
