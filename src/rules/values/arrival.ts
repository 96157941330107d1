import type { Expression } from '../../hcl/syntax.ts';
import type { Text, Word } from '../../invocations/text.ts';
import type { Location } from '../../module/files.ts';
import type { Module, VariableDeclaration } from '../../module/module.ts';
import type { Value } from '../../module/value.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Edit } from '../finding.ts';

/** A value as an expression, and what it evaluates to. */
export interface Parsed {
  expression: Expression;
  value: Value;
  /** The text that the expression's spans point into. */
  source: string;
  /** The file that has that text. Without one, findings go on the whole arrival. */
  file?: string;
}

/** One value on its way to one variable. The value rules judge nothing else. */
export interface Arrival {
  workspace: Workspace;
  route: 'flag' | 'environment' | 'terragrunt' | 'file' | 'argument' | 'default';
  name: string;
  nameAt: Location;
  /** Where the value is given. */
  location: Location;
  module?: Module;
  variable?: VariableDeclaration;
  /** The characters of a value that comes as text, which Terraform reads by the variable's type. */
  text?: Text;
  /** A value that comes as an expression. */
  parsed?: Parsed;
  /** The whole argument, or the environment variable. */
  word?: Word;
  /** The arguments that follow a `-var` and are not options. */
  strays?: (Word & { mayBeOperand: boolean })[];
  /** The `-var` has no `=`, or a space before it. */
  isMalformed?: boolean;
  /** Why Terraform never sees it. */
  lostBy?: 'export' | 'prefix' | 'chdir' | 'line';
  /** A later source sets the variable, so Terraform does not convert this value. */
  isOverridden?: boolean;
  /** The program whose `init` gets it. That converts no value, and only Terraform's parses one. */
  initBy?: string;
  /** It is given only on some ways through the script, or only if a module has instances. */
  isPossible?: boolean;
  /** It is written once for several uses, so it may hold more than this variable takes. */
  isShared?: boolean;
  /** It may hold a secret, though it has no `variable` to say so. */
  isSensitive?: boolean;
  /** The names that other values in the same place set. Absent when an undeclared name proves nothing. */
  neighbours?: Set<string>;
  /** The same value after some edits to the script. */
  retry?(edits: Edit[]): Arrival | undefined;
}

/** The values that one file gives. */
export interface Given {
  arrivals: Arrival[];
  /** Why there may be more. It completes "This script …". */
  gaveUp?: string;
}
