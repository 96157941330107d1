import type { Interpolation, Template, TemplatePart } from '../../hcl/syntax.ts';
import { STRING } from '../types.ts';
import { UNKNOWN, type Insertion, type Piece, type Value } from '../value.ts';
import { evaluate } from './evaluate.ts';
import { roundsOf } from './loops.ts';
import { truthOf } from './operators.ts';
import { piecesOf, slicePieces } from './pieces.ts';
import { locate, maybe, raise, type Scope } from './scope.ts';
import { resultOf } from './unknowns.ts';

export function template(scope: Scope, node: Template): Value {
  const [only] = node.parts;
  // A lone interpolation gives its value as it is, even a list.
  if (node.parts.length === 1 && only?.kind === 'interpolation') return evaluate(only.value, scope);
  const pieces: Piece[] = [];
  render(scope, node.parts, node.form, pieces);
  return { kind: 'string', pieces, origin: node };
}

function render(scope: Scope, parts: TemplatePart[], form: Template['form'], out: Piece[]): void {
  for (const part of parts) {
    if (part.kind === 'text') {
      if (scope.pieces && part.end - part.start === part.text.length)
        out.push(...slicePieces(scope.pieces, part.start, part.end));
      else if (part.text) out.push({ text: part.text, at: locate(scope, part) });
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

function interpolate(scope: Scope, part: Interpolation, form: Template['form'], out: Piece[]): void {
  const value = evaluate(part.value, scope);
  scope.evaluator.observer?.inserted?.(value);
  let pieces = piecesOf(value);
  if (!pieces) raise(scope, { kind: 'not-text', node: part.value, value });
  if (!pieces || !scope.evaluator.spend(pieces.length)) pieces = [{ text: '', hole: UNKNOWN }];
  const { file, start, end } = locate(scope, part);
  const insertion: Insertion = { file, start, end, expression: part.value, form };
  for (const piece of pieces) out.push({ ...piece, via: piece.via ? [insertion, ...piece.via] : [insertion] });
}
