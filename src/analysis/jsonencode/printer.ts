import type { Expression, ForDirective } from '../../hcl/syntax.ts';
import { walk } from '../../hcl/tree.ts';
import type { Type } from '../../module/types.ts';
import { escaped, list, object } from './layout.ts';
import type { Entry, Json } from './structure.ts';
import { NotConvertible, type StringPart } from './tokens.ts';

/** What the evaluator knows of an interpolated expression. */
export interface Facts {
  kindOf(node: Expression): Type['kind'];
  /** The parts of its text that are known. */
  knownText(node: Expression): string;
}

type Item = Extract<Entry, { kind: 'item' }>;

/**
 * Writes the HCL for a JSON structure. `a ? b : c` and `concat()` convert their operands to one type, which would turn
 * 1 into "1" beside a string. So each use of them here has one element, or one primitive type, or goes through JSON.
 */
export class Printer {
  constructor(
    private readonly text: string,
    private readonly facts: Facts,
  ) {}

  value(json: Json): string {
    switch (json.kind) {
      case 'literal':
        return json.text;
      case 'string':
        return this.string(json.parts);
      case 'hole':
        return this.code(this.asValue(json.value)) ?? `jsondecode(${this.code(json.value)})`;
      case 'choice': {
        const types = new Set([json.then, json.otherwise].map(primitiveOf).filter((type) => type !== 'null'));
        const isSafe = types.size < 2 && !types.has(undefined);
        return this.choice(json.directive.condition, this.value(json.then), this.value(json.otherwise), isSafe);
      }
      default:
        return this.collection(json.entries, json.kind === 'object');
    }
  }

  private collection(entries: Entry[], isObject: boolean): string {
    const segments: string[] = [];
    let run: Item[] = [];
    const endRun = (): void => {
      if (run.length) segments.push(this.literal(run, isObject));
      run = [];
    };
    for (const entry of entries) {
      if (this.isSingle(entry, isObject)) run.push(entry);
      else {
        endRun();
        segments.push(...this.segments(entry, isObject));
      }
    }
    endRun();
    if (segments.length < 2) return segments[0] ?? this.literal([], isObject);
    // One tuple among its arguments keeps concat() from converting.
    const hasTuple = isObject || segments.some((segment) => segment.startsWith('['));
    return list(isObject ? 'merge(' : 'concat(', hasTuple ? segments : ['[]', ...segments], ')');
  }

  /** In an array, a string outside quotes may hold any number of elements. */
  private isSingle(entry: Entry | undefined, isObject: boolean): entry is Item {
    return entry?.kind === 'item' && (isObject || entry.value.kind !== 'hole' || !!this.asValue(entry.value.value));
  }

  private literal(items: Item[], isObject: boolean): string {
    if (!isObject)
      return list(
        '[',
        items.map(({ value }) => this.value(value)),
        ']',
      );
    return object(items.map(({ key, value }) => [this.key(key!), this.value(value)]));
  }

  private segments(entry: Entry, isObject: boolean): string[] {
    if (entry.kind === 'loop') return [this.loop(entry.directive, entry.body, isObject)];
    if (entry.kind === 'item') return [`jsondecode("[\${${this.elements(entry.value)}}]")`];
    const empty = this.literal([], isObject);
    const branch = (entries: Entry[], isThen: boolean): string[] =>
      entries.map((inner) => {
        const segment = this.collection([inner], isObject);
        const [then, otherwise] = isThen ? [segment, empty] : [empty, segment];
        return this.choice(entry.directive.condition, then, otherwise, this.isSingle(inner, isObject));
      });
    return [...branch(entry.then, true), ...branch(entry.otherwise, false)];
  }

  private elements(json: Json): string {
    const node = (json as Extract<Json, { kind: 'hole' }>).value;
    if (/^\s*,|,\s*$/.test(this.facts.knownText(node)) || node.kind === 'conditional') {
      throw new NotConvertible('An interpolation outside quotes may bring commas of its own.');
    }
    return this.code(node);
  }

  private loop(directive: ForDirective, body: Entry[], isObject: boolean): string {
    const [only] = body.length === 1 ? body : [];
    const filter = only?.kind === 'if' && only.then.length === 1 && !only.otherwise.length ? only : undefined;
    const item = filter ? filter.then[0] : only;
    if (!this.isSingle(item, isObject)) {
      const each = this.collection(body, isObject);
      return `${isObject ? 'merge({}' : 'concat([]'}, [${this.header(directive, each)} : ${each}]...)`;
    }
    const key = item.key ? `${this.value(item.key)} => ` : '';
    const each = `${key}${this.value(item.value)}${filter ? ` if ${this.code(filter.directive.condition)}` : ''}`;
    const inner = `${this.header(directive, each)} : ${each}`;
    return isObject ? `{ ${inner} }` : `[${inner}]`;
  }

  /** The index is left out when it served only to place commas. */
  private header({ keyName, valueName, collection }: ForDirective, body: string): string {
    const key =
      keyName && body.split(/[^\p{ID_Continue}]/u).includes(keyName.name.split('-')[0]!) ? `${keyName.name}, ` : '';
    return `for ${key}${valueName.name} in ${this.code(collection)}`;
  }

  private choice(condition: Expression, then: string, otherwise: string, isSafe: boolean): string {
    if (isSafe) return `${this.code(condition)} ? ${then} : ${otherwise}`;
    return `jsondecode(${this.code(condition)} ? jsonencode(${then}) : jsonencode(${otherwise}))`;
  }

  private key(key: Json): string {
    const text = this.value(key);
    if (/^"(?!(?:for|null|true|false)")[a-z_][\w-]*"$/i.test(text)) return text.slice(1, -1);
    return text.startsWith('"') ? text : `(${text})`;
  }

  private string(parts: StringPart[]): string {
    const content = this.content(parts);
    const [only] = parts;
    if (parts.length !== 1 || only?.kind !== 'hole') return `"${content}"`;
    // "${x}" would give x with its own type.
    return this.facts.kindOf(only.value) === 'string' ? this.code(only.value) : `tostring(${this.code(only.value)})`;
  }

  private content(parts: StringPart[], isNested = false): string {
    const pieces = parts.map((part, i) => {
      if (part.kind === 'text') return escaped(part.text, isNested || i + 1 < parts.length);
      if (part.kind === 'hole') return `\${${this.unescaped(part.value)}}`;
      if (part.kind === 'loop') {
        const body = this.content(part.body, true);
        return `%{${this.header(part.directive, body)}}${body}%{endfor}`;
      }
      const otherwise = part.otherwise.length ? `%{else}${this.content(part.otherwise, true)}` : '';
      return `%{if ${this.code(part.directive.condition)}}${this.content(part.then, true)}${otherwise}%{endif}`;
    });
    return pieces.join('');
  }

  private unescaped(node: Expression): string {
    let escapes = /\\|"\s*[,:]\s*"/.test(this.facts.knownText(node));
    walk(node, (inner) => {
      escapes ||=
        inner.kind === 'text' ? /["\\]/.test(inner.text) : inner.kind === 'call' && inner.name === 'jsonencode';
    });
    if (!escapes) return this.code(node);
    throw new NotConvertible(`${this.code(node)} writes JSON's quotes or escapes itself, and would be escaped twice.`);
  }

  /** The expression whose value an interpolation outside quotes stands for, when that needs no decoding. */
  private asValue(node: Expression): Expression | undefined {
    if (node.kind === 'parentheses') return this.asValue(node.inner);
    if (node.kind === 'call' && node.name === 'jsonencode' && !node.expands) return node.args[0];
    return ['string', 'any'].includes(this.facts.kindOf(node)) ? undefined : node;
  }

  private code(node: Expression): string;
  private code(node: Expression | undefined): string | undefined;
  private code(node: Expression | undefined): string | undefined {
    if (!node) return undefined;
    const code = this.text.slice(node.start, node.end).replaceAll('\r\n', '\n');
    if (/<<-?\S+\n/.test(code)) throw new NotConvertible('It has a heredoc inside an interpolation.');
    // Outside `${…}` a line break ends an expression.
    const spills = code.includes('\n') && !['call', 'tuple', 'object', 'for', 'parentheses'].includes(node.kind);
    return spills || node.kind === 'conditional' ? `(${code})` : code;
  }
}

function primitiveOf(json: Json): string | undefined {
  if (json.kind !== 'literal') return json.kind === 'string' ? 'string' : undefined;
  return json.text === 'null' ? 'null' : /\d/.test(json.text) ? 'number' : 'bool';
}
