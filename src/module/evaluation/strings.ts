import type { Interpolation, Template, TemplatePart } from '../../hcl/syntax.ts';
import { dottedNames } from '../../hcl/tree.ts';
import { STRING } from '../types.ts';
import { UNKNOWN, type Insertion, type Piece, type Value } from '../value.ts';
import { evaluate } from './evaluate.ts';
import { roundsOf } from './loops.ts';
import { truthOf } from './operators.ts';
import { piecesOf, slicePieces } from './pieces.ts';
import { boundValue, locate, maybe, raise, type Scope } from './scope.ts';
import { resultOf } from './unknowns.ts';

export function template(scope: Scope, node: Template): Value {
  const [only] = node.parts;
  // A lone interpolation gives its value as it is, even a list.
  if (node.parts.length === 1 && only?.kind === 'interpolation') return interpolated(scope, only);
  const pieces: Piece[] = [];
  render(scope, node.parts, node.form, pieces);
  return { kind: 'string', pieces, origin: node };
}

function render(scope: Scope, parts: TemplatePart[], form: Template['form'], out: Piece[]): void {
  for (const part of parts) {
    if (part.kind === 'text') {
      if (scope.pieces && part.end - part.start === part.text.length)
        out.push(...slicePieces(scope.pieces, part.start, part.end));
      else if (part.text) out.push({ text: part.text, at: locate(scope, part), quoted: form === 'quoted' });
    } else if (part.kind === 'interpolation') interpolate(scope, part, form, out);
    else {
      const skipped: Piece[] = [];
      let cause: Value | undefined;
      if (part.kind === 'if') {
        const condition = evaluate(part.condition, scope);
        const truth = truthOf(scope, condition);
        if (truth !== undefined) render(scope, truth ? part.then : part.otherwise, form, out);
        else render(maybe(scope), [...part.then, ...part.otherwise], form, skipped);
        cause = truth === undefined ? condition : undefined;
      } else {
        const { collection, scopes, exact } = roundsOf(scope, part);
        scope.evaluator.observer?.loop?.(part, collection, scope);
        for (const round of scopes)
          if (scope.evaluator.spend(part.body.length)) render(round, part.body, form, exact ? out : skipped);
        cause = exact && scope.evaluator.spend(0) ? undefined : collection;
      }
      if (!cause) continue;
      const hole = resultOf(scope, STRING, [cause, { kind: 'string', pieces: skipped }]);
      out.push({ text: '', hole, at: locate(scope, part), directive: true });
    }
  }
}

function interpolated(scope: Scope, part: Interpolation): Value {
  const { value } = part;
  // Names that start with two underscores are Grafana's.
  const name =
    value.kind === 'variable' ? value.name : dottedNames(value)?.find((step, i) => !i && step.startsWith('__'));
  if (name && !scope.template && !boundValue(scope, name)) raise(scope, { kind: 'unbound', node: part });
  return evaluate(value, scope);
}

function interpolate(scope: Scope, part: Interpolation, form: Template['form'], out: Piece[]): void {
  const value = interpolated(scope, part);
  scope.evaluator.observer?.inserted?.(value);
  let pieces = piecesOf(value);
  if (!pieces) raise(scope, { kind: 'not-text', node: part.value, value, inHeredoc: form === 'heredoc' });
  if (!pieces || !scope.evaluator.spend(pieces.length * (1 + (pieces[0]?.via?.length ?? 0))))
    pieces = [{ text: '', hole: UNKNOWN }];
  const { file, start, end } = locate(scope, part);
  const insertion: Insertion = { file, start, end, expression: part.value, form, indirect: !!scope.pieces };
  if (!pieces.length) pieces = [{ text: '' }];
  // Not a spread: one that adds a property is many times slower.
  for (const { text, hole, at, quoted, via, encodes, directive } of pieces) {
    out.push({ text, hole, at, quoted, via: via ? [insertion, ...via] : [insertion], encodes, directive });
  }
}
