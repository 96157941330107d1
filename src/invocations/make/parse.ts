import { flat, replace, respell, slice, trim, type Text } from '../text.ts';

export interface Assignment {
  kind: 'assignment';
  name: Text;
  operator: string;
  value: Text;
  exported: boolean;
}

export type Line =
  | Assignment
  | { kind: 'rule'; targets: Text; prerequisites: Text; recipe?: Text; assignment?: Assignment }
  | { kind: 'recipe'; text: Text }
  | { kind: 'directive'; name: string; rest: Text }
  | { kind: 'expression'; text: Text };

const DIRECTIVE = /^(ifn?eq|ifn?def|else|endif|-?s?include|export|unexport)(?![\w-])/;

/** The offset of the first match of `pattern` that is outside every `$(…)`. */
export function findOutside(source: string, pattern: RegExp, from = 0): RegExpExecArray | undefined {
  const sticky = new RegExp(pattern, 'y');
  for (let at = from; at < source.length; at++) {
    sticky.lastIndex = at;
    const match = sticky.exec(source);
    if (match) return match;
    if (source[at] === '$' || source[at] === '(') at = closing(source, source[at] === '$' ? at + 1 : at);
  }
  return undefined;
}

/** Where the bracket at an offset closes. Any other character closes itself. */
export function closing(source: string, open: number): number {
  const close = { '(': ')', '{': '}' }[source[open]!];
  if (!close) return open;
  for (let at = open, depth = 0; at < source.length; at++) {
    if (source[at] === source[open]) depth++;
    else if (source[at] === close && --depth === 0) return at;
  }
  return source.length;
}

/** A makefile's logical lines. Make has no tree beyond that: what a line means depends on what it expands to. */
export function parseMakefile(source: Text): Line[] {
  const characters = flat(source);
  const lines: Line[] = [];
  const next = /(?:[^\\\n]+|\\[^]?)*\n?/y;
  let inRule = false;
  while (next.lastIndex < characters.length) {
    const start = next.lastIndex;
    const raw = next.exec(characters)![0].replace(/\n$/, '');
    const text = slice(source, start, start + raw.length);
    const define = /^\s*(export\s+)?define\s+([^\s:=]+)/d.exec(raw);
    if (inRule && raw.startsWith('\t')) lines.push({ kind: 'recipe', text: slice(text, 1) });
    else if (define) {
      const from = next.lastIndex;
      const length = characters.slice(from).search(/\n\s*endef\b|$/);
      const [name, value] = [slice(text, ...define.indices![2]!), slice(source, from, from + length)];
      lines.push({ kind: 'assignment', name, operator: '=', value, exported: !!define[1] });
      next.lastIndex = from + length;
    } else {
      const line = parseLine(text);
      if (line) lines.push(line);
      if (line && line.kind !== 'directive') inRule = line.kind === 'rule';
    }
  }
  return lines;
}

function parseLine(physical: Text): Line | undefined {
  const joined = replace(physical, /[ \t]*(?:\\\n[ \t]*)+/g, (_, matched) => respell(matched, ' '));
  const comment = findOutside(flat(joined), /(?<!\\)#/)?.index;
  const code = replace(slice(joined, flat(joined).search(/\S|$/), comment), /\\#/g, (_, matched) =>
    respell(matched, '#'),
  );
  const source = flat(code);
  if (!source) return undefined;
  const directive = DIRECTIVE.exec(source)?.[1];
  const assignment = directive && directive !== 'export' ? undefined : parseAssignment(code);
  if (assignment) return assignment;
  if (directive) return { kind: 'directive', name: directive, rest: trim(slice(code, directive.length)) };
  const colon = findOutside(source, /::?/);
  if (!colon) return { kind: 'expression', text: code };
  const from = colon.index + colon[0].length;
  const semicolon = findOutside(source, /;/, from)?.index;
  const [targets, prerequisites] = [slice(code, 0, colon.index), slice(code, from, semicolon)];
  const recipe = semicolon === undefined ? undefined : slice(code, semicolon + 1);
  return { kind: 'rule', targets, prerequisites, recipe, assignment: parseAssignment(prerequisites) };
}

function parseAssignment(line: Text): Assignment | undefined {
  const source = flat(line);
  const operator = findOutside(source, /(?::{1,3}|[?+!])?=|:/);
  if (!operator || operator[0] === ':') return undefined;
  const modifiers = /^\s*(?:(?:export|override|private)\s+)*/.exec(source)![0];
  const from = operator.index + operator[0].length;
  return {
    kind: 'assignment',
    name: trim(slice(line, modifiers.length, operator.index)),
    operator: operator[0],
    value: slice(line, from + source.slice(from).search(/\S|$/)),
    exported: modifiers.includes('export'),
  };
}
