import type { Expression } from '../hcl/syntax.ts';
import { decimal } from './decimal.ts';
import type { Location } from './files.ts';
import { memoize } from './memoize.ts';
import { ANY, BOOL, NUMBER, STRING, type Type } from './types.ts';

/** What an expression can be. Known collections and strings may have unknown parts. */
export type Value =
  | { kind: 'null' }
  | { kind: 'bool'; value: boolean }
  | { kind: 'number'; value: number }
  | StringValue
  | Sequence
  | Mapping
  | Unknown;

export interface StringValue {
  kind: 'string';
  pieces: Piece[];
  /** The string literal that made it, or the call that read it from `file`. */
  origin?: Expression;
  file?: string;
}

export interface Sequence {
  kind: 'tuple' | 'list' | 'set';
  items: Value[];
  /** A conditional may have made this tuple a set, to match a branch of unknown type. */
  mayBeSet?: true;
}

export interface Mapping {
  kind: 'object' | 'map';
  entries: Map<string, Value>;
  /** The entries whose key is not known: `entries` has each under a made-up name, and this has the key. */
  unknownKeys?: Map<string, Value>;
}

export interface Unknown {
  kind: 'unknown';
  type: Type;
  /** Unknowns with one id are one value. It reads like the reference, with `#n` for a supposed element. */
  id?: string;
  /** What it is with defaults and tfvars. */
  example?: Value;
  /** What is known of each element, when that is more than its type. */
  element?: Value;
  /** Works out an attribute of a resource or module on demand. Nothing, if there is surely none. */
  member?: (name: string, at: Location) => Value | undefined;
  /** A string's content: text that is not JSON and needs no escaping, several lines, or a JSON document. */
  holds?: 'plain' | 'lines' | 'json';
  /** The reference that may leave it unknown until apply. */
  afterApply?: Reference;
}

export interface Reference {
  text: string;
  location: Location;
}

/** Known text, or a hole. */
export interface Piece {
  /** Empty for a hole. */
  text: string;
  hole?: Unknown;
  /** Where it was written: character for character when the span is as long as the text. */
  at?: Location;
  /** It was written in a quoted string, where quotes and backslashes are escaped. */
  quoted?: boolean;
  /** The interpolations that brought it into this string, outermost first. */
  via?: Insertion[];
  /** It is the result of `jsonencode()` on this value. */
  encodes?: Value;
  /** The hole is a whole `%{ if }` or `%{ for }` whose outcome is unknown. */
  directive?: true;
}

/** One evaluation of a `${…}`. */
export interface Insertion extends Location {
  expression: Expression;
  /** The string that it stands in. */
  form: 'quoted' | 'heredoc' | 'file';
  /** It is a verb of `format()`, or `$${…}` in a string that is rendered later: `expression` is not written here. */
  indirect: boolean;
}

export const NULL: Value = { kind: 'null' };
export const UNKNOWN: Unknown = { kind: 'unknown', type: ANY };

export const unknown = (type: Type): Unknown => ({ kind: 'unknown', type });
export const bool = (value: boolean): Value => ({ kind: 'bool', value });
/** Terraform computes in 512 bits, so it agrees with a double only on short numbers. */
export const number = (value: number): Value =>
  Number.isSafeInteger(value) || (Number.isFinite(value) && Number(value.toPrecision(15)) === value)
    ? { kind: 'number', value }
    : unknown(NUMBER);
export const string = (text: string, at?: Location): StringValue => ({ kind: 'string', pieces: [{ text, at }] });
export const list = (items: Value[]): Sequence => ({ kind: 'list', items });

/** A primitive as Terraform would write it in a string, when all of it is known. */
export function textOf(value: Value | undefined): string | undefined {
  if (value?.kind === 'number' && !Number.isSafeInteger(value.value)) return decimal(String(value.value));
  if (value?.kind === 'number' || value?.kind === 'bool') return String(value.value);
  if (value?.kind !== 'string') return undefined;
  let text = '';
  for (const piece of value.pieces) {
    if (piece.hole) return undefined;
    text += piece.text;
  }
  return text;
}

export function numberOf(value: Value | undefined): number | undefined {
  if (value?.kind === 'number') return value.value;
  const text = textOf(value);
  return text !== undefined && /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

export function boolOf(value: Value | undefined): boolean | undefined {
  if (value?.kind === 'bool') return value.value;
  const text = value?.kind === 'string' ? textOf(value) : undefined;
  return text === 'true' || text === '1' ? true : text === 'false' || text === '0' ? false : undefined;
}

export const kindOf = (value: Value): Type['kind'] | 'null' =>
  value.kind === 'unknown' ? value.type.kind : value.kind;

export function typeOf(value: Value): Type {
  return 'entries' in value || 'items' in value ? collectionType(value) : workOutType(value);
}

const collectionType = memoize(workOutType);

function workOutType(value: Value): Type {
  switch (value.kind) {
    case 'unknown': {
      const { type, element } = value;
      return element && 'element' in type ? { kind: type.kind, element: typeOf(element) } : type;
    }
    case 'tuple':
      return { kind: 'tuple', elements: value.items.map(typeOf) };
    case 'list':
    case 'set':
      return { kind: value.kind, element: commonType(value.items.map(typeOf)) };
    case 'map':
    case 'object':
      if (value.kind === 'map' || value.unknownKeys) {
        return { kind: 'map', element: commonType([...value.entries.values()].map(typeOf)) };
      }
      return {
        kind: 'object',
        attributes: new Map([...value.entries].map(([name, item]) => [name, { type: typeOf(item) }])),
      };
    default:
      return { null: ANY, bool: BOOL, number: NUMBER, string: STRING }[value.kind];
  }
}

export const commonType = (types: Type[]): Type => (types.length ? types.reduce(eitherType) : ANY);

/** What holds of a value that has one type or the other. */
function eitherType(a: Type, b: Type): Type {
  if (a === b) return a;
  if (a.kind === 'object' && b.kind === 'object') {
    const names = [...a.attributes.keys()];
    if (names.length !== b.attributes.size || !names.every((name) => b.attributes.has(name))) return ANY;
    const both = (name: string): Type => eitherType(a.attributes.get(name)!.type, b.attributes.get(name)!.type);
    return { kind: 'object', attributes: new Map(names.map((name) => [name, { type: both(name) }])) };
  }
  const family = ({ kind }: Type): string => (kind === 'tuple' ? 'list' : kind === 'object' ? 'map' : kind);
  const kind = family(a);
  if (kind !== family(b)) return ANY;
  if (kind !== 'list' && kind !== 'map' && kind !== 'set') return a;
  return { kind, element: commonType([...elementTypes(a), ...elementTypes(b)]) };
}

export function elementTypes(type: Type): Type[] {
  if (type.kind === 'object') return [...type.attributes.values()].map((attribute) => attribute.type);
  return 'element' in type ? [type.element] : type.kind === 'tuple' ? type.elements : [ANY];
}
