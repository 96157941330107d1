import type { HereDoc, Word as WordNode, WordPart } from 'unbash';
import type { Span } from '../../hcl/syntax.ts';
import type { Location } from '../../module/files.ts';
import * as t from '../text.ts';
import { expandBraces, splitFields, units, type Unit } from './fields.ts';
import { parameter } from './parameters.ts';
import { quoteWord } from './quote.ts';
import { capture } from './run.ts';
import type { Shell } from './state.ts';

type Quoting = 'bare' | 'double' | 'heredoc';
type Node = { pos: number; end: number };

const ESCAPES: Record<Quoting, RegExp> = { bare: /\\([^])/g, double: /\\([$`"\\\n])/g, heredoc: /\\([$`\\\n])/g };

/** Expands the parts of one word of a script. */
export class Expander {
  /** The number of the host's expansions that hold the whole word. */
  private readonly depth: number;
  private readonly escape: t.Style['escape'];
  readonly location: Location;

  constructor(
    readonly shell: Shell,
    node: Node,
  ) {
    const { source } = shell.script;
    const { text, depth } = t.innermost(t.slice(source, node.pos, node.end).filter((piece) => piece.text));
    this.depth = depth;
    const near = t.slice(source, Math.max(node.pos - 1, 0), node.pos)[0] ?? source[0]!;
    this.location = t.extent(text, { ...near, start: near.end });
    const site = text.find((piece) => !piece.via?.length)?.site;
    this.escape = site ? site.escape : (source) => source;
  }

  word(text: t.Text): t.Word {
    const { escape } = this;
    return t.word(
      this.shell.trace.bounded(text),
      this.location,
      escape && { write: (parts) => quoteWord(parts, escape) },
    );
  }

  /** `quoting` is that of the text around the parts. */
  parts(node: Node & { parts?: readonly WordPart[] | undefined }, quoting: Quoting): Unit[] {
    const result: Unit[] = [];
    let at = node.pos;
    for (const part of node.parts ?? []) {
      result.push(...this.characters({ start: at, end: part.pos }, quoting), ...this.part(part, quoting));
      at = part.end;
    }
    return [...result, ...this.characters({ start: at, end: node.end }, quoting)];
  }

  private source(from: number, to: number): t.Text {
    const text = t.slice(this.shell.script.source, from, to).filter((piece) => piece.text);
    return this.depth ? text.map((piece) => ({ ...piece, via: piece.via?.slice(this.depth) })) : text;
  }

  private characters({ start, end }: Span, quoting: Quoting): Unit[] {
    if (start >= end) return [];
    const exposed = (piece: t.Piece): t.Piece =>
      piece.hole && quoting !== 'heredoc' ? { ...piece, hole: { ...piece.hole, exposed: true } } : piece;
    const plain = new Set<t.Piece>();
    const text = t.replace(this.source(start, end).map(exposed), ESCAPES[quoting], ([, character], matched) => {
      // A backslash before unknown text escapes its first character, whatever that is.
      const meaning =
        character === '\n' ? [] : character === t.HOLE ? matched.slice(-1) : t.respell(matched, character!);
      for (const piece of meaning) plain.add(piece);
      return meaning;
    });
    return text.map((piece) => ({ piece, kind: quoting === 'bare' && !plain.has(piece) ? 'bare' : 'quoted' }));
  }

  private quotes({ pos, end }: Node, removed: '"' | "'", inside: Unit[]): Unit[] {
    const mark = (at: number): Unit[] =>
      this.source(at, at + 1).map((piece) => ({ piece: { ...piece, text: '', removed }, kind: 'quoted' }));
    return [...mark(pos), ...inside, ...mark(end - 1)];
  }

  private part(part: WordPart, quoting: Quoting): Unit[] {
    const { pos, end } = part;
    switch (part.type) {
      case 'SingleQuoted':
        if (quoting !== 'bare') return this.parts(part, quoting);
        return this.quotes(part, "'", units(this.source(pos + 1, end - 1), 'quoted'));
      case 'AnsiCQuoted':
        return this.quotes(part, "'", units(t.align(part.value, this.source(pos + 2, end - 1), true), 'quoted'));
      case 'DoubleQuoted':
      case 'LocaleString': {
        const from = pos + (part.type === 'DoubleQuoted' ? 1 : 2);
        const inside = this.parts({ pos: from, end: end - 1, parts: part.parts }, 'double');
        const isEmptyArray = !inside.length && /^"\$(?:@|\{@\}|\{\w+\[@\]\})"$/.test(part.text);
        return isEmptyArray ? [] : this.quotes(part, '"', inside);
      }
      case 'SimpleExpansion':
      case 'ParameterExpansion':
      case 'CommandExpansion':
      case 'ArithmeticExpansion':
      case 'ProcessSubstitution':
        return this.expansion(part, quoting);
      default:
        return this.parts(part, quoting);
    }
  }

  private expansion(part: WordPart, quoting: Quoting): Unit[] {
    const source = this.source(part.pos, part.end);
    const location = t.extent(source, this.location);
    const unknown = t.hole(t.shown(source), location);
    const kind = quoting === 'bare' ? 'expanded' : 'quoted';
    let result: Unit[] | undefined;
    if (part.type === 'SimpleExpansion' || part.type === 'ParameterExpansion') {
      result = parameter(this, part, quoting === 'bare', unknown);
    } else if (part.type === 'CommandExpansion' && part.script && part.script.source === undefined) {
      const output = capture(this.shell, part.script);
      const isUnknown = t.flat(output) === t.HOLE && !output.some((piece) => piece.hole?.holds);
      if (!isUnknown) result = units(t.unquoted(output), kind);
    }
    result ??= units(unknown, kind);
    const pieces = t.expanded(
      result.map(({ piece }) => piece),
      location,
      'shell',
    );
    return result.map(({ kind }, index) => ({ kind, piece: pieces[index]! }));
  }
}

const textOf = (word: Unit[]): t.Text => word.map(({ piece }) => piece);

/** The arguments that a word becomes. Patterns are taken to match no file. */
export function expandWord(shell: Shell, node: WordNode): t.Word[] {
  const expander = new Expander(shell, node);
  const parts = expander.parts(node, 'bare');
  const { site, text } = expander.word(textOf(parts));
  const placed = parts.map(({ kind }, index) => ({ kind, piece: text[index]! }));
  const separators = t.known(shell.variables.get('IFS')?.values[0]?.text) ?? ' \t\n';
  return (shell.dialect === 'bash' ? expandBraces(placed) : [placed])
    .flatMap((alternative) => splitFields(alternative, separators))
    .map((field) => ({ text: field, site }));
}

/** A word where the shell does not split: an assignment's value, a `case` subject, a test's operand. */
export function expandValue(shell: Shell, node: WordNode): t.Word {
  const expander = new Expander(shell, node);
  return expander.word(textOf(expander.parts(node, 'bare')));
}

/** A pattern, with a backslash before each character that was quoted. Unknown if it has a hole. */
export function expandPattern(shell: Shell, node: WordNode): string | undefined {
  const parts = new Expander(shell, node).parts(node, 'bare');
  if (parts.some(({ piece }) => piece.hole)) return undefined;
  return parts.map(({ piece, kind }) => (kind === 'quoted' ? piece.text.replace(/\W/g, '\\$&') : piece.text)).join('');
}

export function expandHereDocument(shell: Shell, { body, delimiter, operator }: HereDoc): t.Text {
  const text = delimiter?.quoted
    ? t.slice(shell.script.source, body.pos, body.end)
    : textOf(new Expander(shell, body).parts(body, 'heredoc'));
  return operator === '<<-' ? t.replace(text, /^\t+/gm, () => []) : text;
}
