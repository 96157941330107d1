import type { Scanner } from './scanner.ts';
import type { Expression, ForDirective, IfDirective, Interpolation, Loop, Span, TemplatePart, Text } from './syntax.ts';

/** A template before its directives are paired. */
export type Token =
  | Text
  | Interpolation
  | (Span &
      ({ kind: 'if'; condition: Expression } | { kind: 'for'; loop: Loop } | { kind: 'else' | 'endif' | 'endfor' }));

/** Removes the indentation that the lines of a `<<-` heredoc share. */
export function unindent(tokens: Token[]): void {
  const indented: Text[] = [];
  let indent = Infinity;
  let startsLine = true;
  for (const token of tokens) {
    if (token.kind !== 'text') {
      if (startsLine) return;
      continue;
    }
    const endsLine = token.text.endsWith('\n');
    const rest = startsLine ? token.text.trimStart().length : 0;
    if (startsLine && (rest || !endsLine)) {
      indent = Math.min(indent, token.text.length - rest);
      indented.push(token);
    }
    startsLine = endsLine;
  }
  for (const token of indented) {
    token.text = token.text.slice(indent);
    token.start += indent;
  }
}

export function nest(s: Scanner, tokens: Token[]): TemplatePart[] {
  const open: { directive: IfDirective | ForDirective; outside: TemplatePart[] }[] = [];
  const all: TemplatePart[] = [];
  let parts = all;
  for (const token of tokens) {
    if (token.kind === 'text' || token.kind === 'interpolation') {
      parts.push(token);
      continue;
    }
    const header = { start: token.start, end: token.end };
    const top = open.at(-1);
    if (token.kind === 'if' || token.kind === 'for') {
      s.descend();
      const inside: TemplatePart[] = [];
      const directive: IfDirective | ForDirective =
        token.kind === 'if'
          ? { kind: 'if', ...header, header, condition: token.condition, then: inside, otherwise: [] }
          : { kind: 'loop', ...header, header, ...token.loop, body: inside };
      parts.push(directive);
      open.push({ directive, outside: parts });
      parts = inside;
    } else if (token.kind === 'else' && top?.directive.kind === 'if' && parts === top.directive.then) {
      parts = top.directive.otherwise;
    } else if (token.kind !== 'else' && top?.directive.kind === (token.kind === 'endif' ? 'if' : 'loop')) {
      top.directive.end = token.end;
      parts = top.outside;
      open.pop();
      s.depth--;
    } else s.report(`This "${token.kind}" has no open "${token.kind === 'endfor' ? 'for' : 'if'}".`, header);
  }
  for (const { directive } of open) {
    directive.end = tokens.at(-1)!.end;
    s.report(`This directive has no "${directive.kind === 'if' ? 'endif' : 'endfor'}".`, directive.header);
  }
  return all;
}
