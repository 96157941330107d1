import type { Call } from '../../hcl/syntax.ts';
import type { Scope } from '../evaluation/scope.ts';
import type { Type } from '../types.ts';
import type { Unknown, Value } from '../value.ts';

/** Nothing, when the arguments do not tell the result. */
export type Implementation = (args: Value[], scope: Scope, node: Call) => Value | undefined;

export interface Builtin {
  /** The type of a result that is not known. */
  type: Type;
  run?: Implementation;
  /** What an unknown result holds; `same` is whatever the first argument does. */
  holds?: Unknown['holds'] | 'same';
}

export type Builtins = Record<string, Builtin>;

/** Functions of which only the kind of result is known. */
export const alike = (names: string, builtin: Builtin): Builtins =>
  Object.fromEntries(names.split(' ').map((name) => [name, builtin]));
