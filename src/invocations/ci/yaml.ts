import { isAlias, isMap, isScalar, isSeq, parseDocument, visit, type Document, type Scalar } from 'yaml';
import { decimal } from '../../module/decimal.ts';
import type { Location } from '../../module/files.ts';
import { memoize } from '../../module/memoize.ts';
import { stringOf, type Data } from '../data.ts';
import { admit, GivenUp, TOO_DEEP } from '../limits.ts';
import * as t from '../text.ts';
import { inPlace, type Trace } from '../trace.ts';

/** Aliases can make a small file stand for a huge value. */
const MAX_DATA_NODES = 1000;

/** A node of a pipeline file, with aliases and merge keys followed. A missing one answers with nothing. */
export class Yaml {
  private constructor(
    private readonly node: unknown,
    private readonly source: t.Text,
    private readonly child: (node: unknown) => Yaml,
  ) {}

  /** Parses a file once for all passes. */
  static parseOnce(trace: Trace, source: t.Text): Yaml | undefined {
    return trace.parse(`yaml ${source[0]!.file}`, t.flat(source), () => Yaml.parse(source));
  }

  /** Another file of the repository, if it can be read and parsed. */
  static read(trace: Trace, file: string): Yaml | undefined {
    const source = trace.read({ env: new Map(), cwd: undefined, locate: inPlace }, file);
    return source && Yaml.parseShared(source);
  }

  /** Many pipelines use one template. */
  private static readonly parseShared = memoize((source: t.Text) => {
    admit(t.flat(source));
    return Yaml.parse(source);
  });

  private static parse(source: t.Text): Yaml | undefined {
    const document = parseDocument(t.flat(source), { uniqueKeys: false, prettyErrors: false });
    if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) throw new GivenUp(TOO_DEEP);
    let targets: Map<unknown, unknown> | undefined;
    const wrapped = new Map<unknown, Yaml>();
    const wrap = (node: unknown): Yaml => {
      if (!wrapped.has(node))
        wrapped.set(
          node,
          isAlias(node) ? wrap((targets ??= aliasTargets(document)).get(node)) : new Yaml(node, source, wrap),
        );
      return wrapped.get(node)!;
    };
    return document.errors.length ? undefined : wrap(document.contents);
  }

  get exists(): boolean {
    return !!this.node && !(isScalar(this.node) && this.node.value === null);
  }

  get isCollection(): boolean {
    return isMap(this.node) || isSeq(this.node);
  }

  get tag(): string | undefined {
    return (this.node as Scalar | undefined)?.tag;
  }

  private members?: Map<string, { key: Yaml; value: Yaml }>;

  get entries(): Map<string, { key: Yaml; value: Yaml }> {
    if (this.members) return this.members;
    // A mapping may merge itself.
    this.members = new Map();
    const pairs = isMap(this.node)
      ? this.node.items.map(({ key, value }) => ({ key: this.child(key), value: this.child(value) }))
      : [];
    const merged = pairs
      .filter(({ key }) => key.string === '<<')
      .flatMap(({ value }) => value.list.toReversed().flatMap((map) => [...map.entries]));
    return (this.members = new Map([
      ...merged,
      ...pairs.flatMap((pair) => (pair.key.string === '<<' ? [] : [[pair.key.string ?? '', pair] as const])),
    ]));
  }

  /** This mapping with the keys of a `base` that it lacks, down to a `depth`. */
  over(base: Yaml, depth: number): Yaml {
    if (!depth || !isMap(this.node) || !isMap(base.node)) return this;
    const merged = new Yaml(this.node, this.source, this.child);
    merged.members = new Map(base.entries);
    for (const [name, { key, value }] of this.entries)
      merged.members.set(name, { key, value: value.over(base.get(name), depth - 1) });
    return merged;
  }

  /** The text of the whole file. */
  get fileText(): string {
    return t.flat(this.source);
  }

  get(...keys: string[]): Yaml {
    return keys.reduce<Yaml>((node, key) => node.entries.get(key)?.value ?? this.child(undefined), this);
  }

  /** A sequence's items, or this node alone. */
  get list(): Yaml[] {
    return isSeq(this.node) ? this.node.items.map((item) => this.child(item)) : this.exists ? [this] : [];
  }

  /** A scalar's characters, whatever its type. */
  get string(): string | undefined {
    return isScalar(this.node) ? (this.node.source ?? '') : undefined;
  }

  private get written(): t.Text {
    const [start = 0, end = 0] = (this.node as Scalar | undefined)?.range ?? [];
    return t.slice(this.source, start, end);
  }

  get location(): Location {
    return t.extent(this.written, this.source[0]!);
  }

  /** A scalar's characters and their places. A collection is not a string, and the pipeline refuses it as one. */
  get word(): t.Word {
    const { node, written, location } = this;
    if (!isScalar(node)) return t.word(t.because('yaml-collection', t.trim(written)), location, { write });
    const isBlock = node.type?.startsWith('BLOCK');
    const from = isBlock ? t.flat(written).indexOf('\n') + 1 : node.type === 'PLAIN' ? 0 : 1;
    const text = t.align(this.string!, t.slice(written, from), node.type === 'QUOTE_DOUBLE');
    return t.word(text, location, {
      escape: ESCAPES[node.type ?? ''] ?? ((source) => source),
      write: isBlock ? undefined : write,
    });
  }

  /** As `word`, for a pipeline that reads a plain `1.30` as a number and `True` as a bool. */
  get typedWord(): t.Word {
    const { word, node } = this;
    const source = this.string!;
    if (isScalar(node) && typeof node.value === 'boolean')
      return { ...word, text: t.mapCharacters(word.text, (text) => text.toLowerCase()) };
    const number =
      isScalar(node) &&
      typeof node.value === 'number' &&
      decimal(/^[\d.]+$/.test(source) ? source : String(node.value));
    return number && number !== source
      ? t.word(t.because('number', t.respell(word.text, number)), word.site.location, { write })
      : word;
  }

  get data(): Data {
    let budget = MAX_DATA_NODES;
    const read = (yaml: Yaml): Data => {
      const { node, exists } = yaml;
      if (budget-- < 0) return stringOf(t.hole('…', yaml.location));
      if (isSeq(node)) return { kind: 'list', items: yaml.list.map(read) };
      if (isMap(node))
        return { kind: 'map', entries: new Map([...yaml.entries].map(([name, { value }]) => [name, read(value)])) };
      const isString = !isScalar(node) || typeof node.value === 'string' || !exists;
      return { kind: isString ? 'string' : 'scalar', text: exists ? yaml.typedWord.text : [] };
    };
    return read(this);
  }
}

/** In one walk, where the library's `resolve` takes one for each alias. */
function aliasTargets(document: Document): Map<unknown, unknown> {
  const [anchors, targets] = [new Map<string, unknown>(), new Map<unknown, unknown>()];
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

const ESCAPES: Record<string, t.Style['escape']> = {
  QUOTE_SINGLE: (text) => text.replaceAll("'", "''"),
  QUOTE_DOUBLE: (text) => JSON.stringify(text).slice(1, -1),
};

function write(parts: t.Part[]): string {
  return `'${parts
    .map((part) => (typeof part === 'string' ? part : part.source))
    .join('')
    .replaceAll("'", "''")}'`;
}

/** A word with each match of a pattern replaced by what the pipeline pastes in. An unknown value is a hole. */
export function substitute(
  { text, site }: t.Word,
  pattern: RegExp,
  valueOf: (match: RegExpExecArray, at: Location) => t.Text | undefined,
): t.Word {
  const result = t.replace(text, pattern, (match, matched) => {
    const at = t.extent(matched, site.location);
    return t.expanded(valueOf(match, at) ?? t.hole(match[0], at), at, 'host');
  });
  return t.word(result, site.location, site);
}

/** Sets the variables of a mapping. */
export function setVariables(env: Map<string, t.Word>, mapping: Yaml, valueOf: (node: Yaml) => t.Word): void {
  for (const [name, { key, value }] of mapping.entries)
    env.set(name, { ...valueOf(value), name: t.respell(key.word.text, name)[0] });
}
