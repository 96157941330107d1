import { isAlias, isMap, isScalar, isSeq, parseDocument, type Document, type Scalar } from 'yaml';
import { decimal } from '../../module/decimal.ts';
import type { Location } from '../../module/files.ts';
import { stringOf, type Data } from '../data.ts';
import * as t from '../text.ts';

const MAX_DEPTH = 30;

/** A node of a pipeline file, with aliases and merge keys followed. A missing one answers with nothing. */
export class Yaml {
  private readonly node: unknown;

  private constructor(
    private readonly document: Document,
    private readonly source: t.Text,
    node: unknown,
    private readonly depth = 0,
  ) {
    this.node = depth > MAX_DEPTH ? undefined : isAlias(node) ? node.resolve(document) : node;
  }

  static parse(source: t.Text): Yaml | undefined {
    const document = parseDocument(t.flat(source), { uniqueKeys: false, prettyErrors: false });
    return document.errors.length ? undefined : new Yaml(document, source, document.contents);
  }

  private child(node: unknown): Yaml {
    return new Yaml(this.document, this.source, node, this.depth + 1);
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

  /** As `word`, for a pipeline that reads a plain `1.30` as a number. */
  get typedWord(): t.Word {
    const { word, node } = this;
    const source = this.string!;
    const number =
      isScalar(node) &&
      typeof node.value === 'number' &&
      decimal(/^[\d.]+$/.test(source) ? source : String(node.value));
    return number && number !== source
      ? t.word(t.because('number', t.respell(word.text, number)), word.site.location, { write })
      : word;
  }

  get data(): Data {
    if (isSeq(this.node))
      return {
        kind: 'list',
        items: this.list
          .slice(0, 100)
          .map((item) => (this.depth < 12 ? item.data : stringOf(t.hole('…', this.location)))),
      };
    if (isMap(this.node))
      return { kind: 'map', entries: new Map([...this.entries].map(([name, { value }]) => [name, value.data])) };
    const isString = !isScalar(this.node) || typeof this.node.value === 'string' || !this.exists;
    return { kind: isString ? 'string' : 'scalar', text: this.exists ? this.typedWord.text : [] };
  }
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
