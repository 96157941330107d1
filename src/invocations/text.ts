import { spanInText } from '../hcl/tree.ts';
import type { Location } from '../module/files.ts';

/** Stands for unknown text, so that a string with holes can be handed to the next language's parser. */
export const HOLE = '\uFFFC';

/** A place where one language pastes a value into a string. */
export interface Expansion {
  location: Location;
  /** The quotes in a value that the shell expands are kept. Those that its host pastes in are shell syntax. */
  by: 'shell' | 'host';
}

/** Something that a host did to a value, and that a message should name. */
export type Cause =
  | 'groovy-collection'
  | 'powershell-collection'
  | 'powershell-split'
  | 'actions-collection'
  | 'yaml-collection'
  | 'capital-bool'
  | 'number'
  | 'braces'
  | 'indented-json'
  | 'split-json'
  | 'make-dollar'
  | 'groovy-variable'
  | 'upper-case'
  | 'cmd'
  | 'start-process';

export interface Hole {
  /** How a message shows it. */
  label: string;
  /** `word` is one element of a list, as a person types it: it has no quotes of its own. */
  holds?: 'word' | 'json';
  /** It was pasted into a script outside single quotes, so any double quotes in it are removed. */
  exposed?: boolean;
}

/** Characters and where they were written: verbatim, one escape sequence, a hole or a removed quote. */
export interface Piece extends Location {
  text: string;
  hole?: Hole;
  /** A quote that a layer took as its own. Its `text` is empty. */
  removed?: '"' | "'";
  cause?: Cause;
  /** The expansions that carried it here, outermost first. */
  via?: Expansion[];
  /** The string that spells it out. */
  site?: Site;
}

export type Text = Piece[];

/** Literal text, or an expansion as the file spells it. */
export type Part = string | { source: string; by: Expansion['by'] };

/** How a language writes a string. */
export interface Style {
  /** Source for a whole string with this content, quotes included. */
  write?: (parts: Part[]) => string | undefined;
  /** Source for these characters inside the string as it stands. */
  escape?: (text: string) => string;
}

/** A string in a file: a shell word, a Groovy literal, a YAML scalar. */
export interface Site extends Style {
  location: Location;
  text: Text;
}

/** An argument, or an environment variable's value. One site gives several words when it is split. */
export interface Word {
  text: Text;
  site: Site;
  /** Where an environment variable was named. */
  name?: Piece;
}

export const locationOf = ({ file, start, end }: Location): Location => ({ file, start, end });

export const flat = (text: Text): string => text.reduce((characters, piece) => characters + piece.text, '');

export const strings = (words: Word[]): string[] => words.map(({ text }) => flat(text));

/** The characters, if there is no hole. */
export function known(text: Text | undefined): string | undefined {
  return text?.every((piece) => !piece.hole) ? flat(text) : undefined;
}

/** The characters, with each hole's label in its place. */
export const shown = (text: Text): string => text.map((piece) => piece.hole?.label ?? piece.text).join('');

/** Every piece has every field, in one order: copying pieces is most of the work, and V8 is quick with one shape. */
function newPiece({ file, start, end }: Location, text: string, hole?: Hole): Piece {
  return { file, start, end, text, hole, removed: undefined, cause: undefined, via: undefined, site: undefined };
}

export const literal = (text: string, at: Location): Text => [newPiece(at, text)];

export function hole(label: string, at: Location, holds?: Hole['holds']): Text {
  return [newPiece(at, HOLE, { label, holds })];
}

export function wholeFile(file: string, source: string): Text {
  const pieces: Text = [];
  // Git turns CRLF into LF on the machine that runs the script.
  let at = 0;
  for (const line of source.split(/\r(?=\n)/)) {
    pieces.push(newPiece({ file, start: at, end: at + line.length }, line.replaceAll('\r', '\n')));
    at += line.length + 1;
  }
  return pieces;
}

const offsets = new WeakMap<Text, number[]>();

/** The index of the first piece that ends at or after an offset, and where that piece starts. */
function seek(text: Text, offset: number): [index: number, start: number] {
  if (text.length < 16) return [0, 0];
  let ends = offsets.get(text);
  if (ends?.length !== text.length) {
    let end = 0;
    offsets.set(text, (ends = text.map((piece) => (end += piece.text.length))));
  }
  let [low, high] = [0, ends.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ends[middle]! < offset) low = middle + 1;
    else high = middle;
  }
  return [low, ends[low - 1] ?? 0];
}

/** Keeps the removed quotes at both edges. */
export function slice(text: Text, from: number, to = Infinity): Text {
  const result: Text = [];
  for (let [index, at] = seek(text, from); index < text.length && at <= to; at += text[index++]!.text.length) {
    const piece = text[index]!;
    const [first, last] = [Math.max(from - at, 0), Math.min(to - at, piece.text.length)];
    if (piece.text === '' ? at >= from : last - first === piece.text.length) result.push(piece);
    else if (first < last) {
      const { start, end } = spanInText(piece, first, last);
      const { file, hole, removed, cause, via, site } = piece;
      result.push({ file, start, end, text: piece.text.slice(first, last), hole, removed, cause, via, site });
    }
  }
  return result;
}

/** The same place, with other characters: an escape sequence's meaning. */
export function respell(text: Text, characters: string): Text {
  const [first, last] = [text[0], text.at(-1)];
  return first && last ? [{ ...first, end: Math.max(first.end, last.end), text: characters }] : [];
}

export function replace(text: Text, pattern: RegExp, by: (match: RegExpExecArray, matched: Text) => Text): Text {
  const result: Text = [];
  let at = 0;
  for (const match of flat(text).matchAll(pattern)) {
    const end = match.index + match[0].length;
    result.push(...slice(text, at, match.index), ...by(match, slice(text, match.index, end)));
    at = end;
  }
  return at === 0 && result.length === 0 ? text : [...result, ...slice(text, at)];
}

export function split(text: Text, separator: RegExp): Text[] {
  const parts: Text[] = [];
  let at = 0;
  for (const match of flat(text).matchAll(separator)) {
    parts.push(slice(text, at, match.index));
    at = match.index + match[0].length;
  }
  return [...parts, slice(text, at)];
}

export const join = (texts: Text[], separator: Text): Text =>
  texts.flatMap((text, index) => (index ? [...separator, ...text] : text));

export function trim(text: Text): Text {
  const characters = flat(text);
  return slice(text, characters.length - characters.trimStart().length, characters.trimEnd().length);
}

/** Without the removed quotes that stood around it. */
export const unquoted = (text: Text): Text =>
  text.slice(
    Math.max(
      text.findIndex((piece) => !piece.removed),
      0,
    ),
    text.findLastIndex((piece) => !piece.removed) + 1,
  );

export const mapCharacters = (text: Text, change: (characters: string) => string): Text =>
  text.map((piece) => ({ ...piece, text: change(piece.text) }));

export const because = (cause: Cause, text: Text): Text =>
  text.map((piece) => ({ ...piece, cause: piece.cause ?? cause }));

/** A value as an expansion pastes it in. */
export function expanded(text: Text, location: Location, by: Expansion['by']): Text {
  const expansion = { location, by };
  return text.map((piece) => ({ ...piece, via: [expansion, ...(piece.via ?? []).slice(0, 4)] }));
}

/** Text without the expansions that carried all of it, so that it is placed where it is spelt out. */
export function innermost(text: Text): { text: Text; depth: number } {
  let depth = 0;
  const isShared = (expansion?: Expansion): boolean =>
    !!expansion && text.every((piece) => piece.via?.[depth] === expansion && !piece.hole);
  while (isShared(text[0]?.via?.[depth])) depth++;
  return { text: depth ? text.map((piece) => ({ ...piece, via: piece.via!.slice(depth) })) : text, depth };
}

/** The stretch of one file that gives this text. */
export function extent(text: Text, otherwise: Location): Location {
  const places = text.map((piece) => piece.via?.[0]?.location ?? piece);
  const [first, last] = [places[0], places.at(-1)];
  if (!first || !last) return locationOf(otherwise);
  return {
    file: first.file,
    start: first.start,
    end: last.file === first.file && last.end > first.end ? last.end : first.end,
  };
}

/** Makes a string of a file the site of the characters that it spells out. */
export function word(text: Text, location: Location, style: Style = {}): Word {
  const site: Site = { location: locationOf(location), text, write: style.write, escape: style.escape };
  site.text = text.map((piece) => (piece.via?.length ? piece : { ...piece, site }));
  return { text: site.text, site };
}

/** A word for text that is placed wherever it is spelt out. */
export function wordOf(text: Text, otherwise: Location): Word {
  const site = text.find((piece) => !piece.via?.length)?.site;
  return site ? { text, site } : { text, site: { text, location: extent(text, otherwise) } };
}

export const unknownWord = (label: string, at: Location): Word => wordOf(hole(label, at), at);

/** Finds a decoded value's characters in its source, for libraries that give the value alone. */
export function align(value: string, source: Text, escapes = false): Text {
  const characters = flat(source);
  const result: Text = [];
  let [at, from] = [0, 0];
  const flush = (skip: number, meaning = ''): void => {
    if (from < at) result.push(...slice(source, from, at));
    if (meaning) result.push(...respell(slice(source, at, at + skip), meaning));
    from = at += skip;
  };
  for (let index = 0; index < value.length && at < characters.length;) {
    const wanted = value[index]!;
    const escape = escapes && characters[at] === '\\' && /^\\(?:x..|u....|[^])/.exec(characters.slice(at, at + 6));
    if (escape && /[\r\n]/.test(escape[0])) flush(2);
    else if (escape) flush(escape[0].length, value[index++]);
    else if (characters[at] === wanted) [at, index] = [at + 1, index + 1];
    else if (wanted === ' ' && characters[at] === '\n') flush(1, value[index++]);
    else flush(1);
  }
  flush(0);
  return result;
}
