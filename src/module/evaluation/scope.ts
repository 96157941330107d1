import type { Span } from '../../hcl/syntax.ts';
import type { Evaluator } from '../evaluator.ts';
import type { Location } from '../files.ts';
import type { Piece, Value } from '../value.ts';
import type { Fault, FileUse } from './observer.ts';
import { locateInPieces } from './pieces.ts';

export interface Binding {
  name: string;
  value: Value;
  outer?: Binding;
}

/** Where an expression stands. */
export interface Scope {
  evaluator: Evaluator;
  file: string;
  /** Loop variables, `each`, `count` and iterators, innermost first. */
  bindings?: Binding;
  /** The call that is rendering this template. A template sees only what the call passes. */
  template?: FileUse;
  /** For a template held in a string: offsets count in these pieces, not in `file`. */
  pieces?: Piece[];
  /** Terraform may never evaluate this: it is in a branch or loop that depends on an unknown. */
  uncertain?: boolean;
  /** The enclosing `try()` or `can()`. */
  guard?: { failed: boolean };
  /** It is the last resort of a `try()` whose earlier arguments may do. */
  fallback?: boolean;
}

/** Every scope is made here, so that all have one shape. */
export function within(scope: Scope, changes: Partial<Scope>): Scope {
  return {
    evaluator: scope.evaluator,
    file: changes.file ?? scope.file,
    bindings: changes.bindings ?? scope.bindings,
    template: changes.template ?? scope.template,
    pieces: changes.pieces ?? scope.pieces,
    uncertain: changes.uncertain ?? scope.uncertain,
    guard: changes.guard ?? scope.guard,
    fallback: changes.fallback ?? scope.fallback,
  };
}

export const bind = (scope: Scope, name: string, value: Value): Scope =>
  within(scope, { bindings: { name, value, outer: scope.bindings } });

export const maybe = (scope: Scope): Scope => (scope.uncertain ? scope : within(scope, { uncertain: true }));

export function boundValue(scope: Scope, name: string): Value | undefined {
  let binding = scope.bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding?.value;
}

export function locate(scope: Scope, { start, end }: Span): Location {
  const inString = scope.pieces && (locateInPieces(scope.pieces, start, end) ?? scope.template?.call);
  return inString ?? { file: scope.file, start, end };
}

/** Terraform raises an error here. */
export function raise(scope: Scope, fault: Fault): void {
  if (!scope.guard) scope.evaluator.observer?.fault?.(fault, scope);
  else if (!scope.uncertain) scope.guard.failed = true;
}
