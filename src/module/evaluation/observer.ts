import type {
  Call,
  Expression,
  For,
  ForDirective,
  GetAttribute,
  Index,
  Interpolation,
  Parsed,
  Template,
} from '../../hcl/syntax.ts';
import type { Location, Source, Unreadable } from '../files.ts';
import type { Value } from '../value.ts';
import type { Scope } from './scope.ts';
import type { Demand } from './shapes.ts';

export type Fault =
  /** The object or map lacks the name, or the value is of a kind that takes no such key. */
  | { kind: 'no-member' | 'wrong-key'; node: GetAttribute | Index; target: Value; key: Value; splatsMap?: boolean }
  | { kind: 'past-end'; node: Index; index: number; length: number }
  /** `lookup()` with no default, `element()` or `slice()` asks for what the collection lacks. */
  | { kind: 'not-held'; node: Call; target: Value; key: Value }
  | ({ kind: 'wrong-shape'; value: Value } & Demand)
  | { kind: 'null-access'; node: GetAttribute | Index }
  | { kind: 'unequal-lengths'; node: Call; keys: number; values: number }
  | { kind: 'not-text'; node: Expression; value: Value; inHeredoc: boolean }
  /** Arithmetic on the key of a set, which is the element and not its position. */
  | { kind: 'set-key'; node: Expression; loop: { file: string; set: Expression } }
  /** A lone name, such as `${HOME}`, outside a template file. */
  | { kind: 'unbound'; node: Interpolation }
  /** A `for` expression that makes a map gives one key twice. */
  | { kind: 'duplicate-key'; node: Expression; key: Value; loop: For }
  /** The results of a conditional have no type in common. */
  | { kind: 'unlike-results'; node: Expression; then: Value; otherwise: Value }
  | { kind: 'for-each'; node: Expression; value: Value };

/** One evaluation of `file()`, `templatefile()`, `templatestring()` or a `template_file` data source. */
export interface FileUse {
  call: Location;
  /** The argument that names the file or holds the template. */
  subject: Location;
  /** Absent for a template held in a string. */
  path?: string;
  source?: Source | Unreadable;
  /**
   * How the path was found. It is `exact` from `path.module`, `relative` when it depends on the working folder, and
   * `guessed` when part of it is unknown and this file fits the rest.
   */
  found?: 'exact' | 'relative' | 'guessed';
  /** Absent when the file is only read. */
  render?: {
    parsed?: Parsed & { expression: Template };
    variables: Value;
    variablesNode?: Expression;
  };
}

/** Hears what an evaluation meets. */
export interface Observer {
  fault?(fault: Fault, scope: Scope): void;
  /** What can fail here has worked on a known value. */
  found?(node: Fault['node']): void;
  /** `scope` is the template's own when the file is rendered. */
  file?(use: FileUse, scope: Scope): void;
  call?(node: Call, args: Value[], scope: Scope): void;
  /** A value became part of a longer string. */
  inserted?(value: Value): void;
  loop?(node: ForDirective, collection: Value, scope: Scope): void;
}
