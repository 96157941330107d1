import type { Module } from '../module/module.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Finding } from './finding.ts';

/** A finding before the registry stamps it with its rule's id. */
export type Report = Omit<Finding, 'rule'>;

/** A rule judges a module, or a file that belongs to none, such as a script. Its findings may be in any file. */
export interface Rule {
  /** Also the name of its source file, test and doc page. */
  id: string;
  summary: string;
  offByDefault?: boolean;
  checkModule?(module: Module): Iterable<Report>;
  /** Gets every file that the front end checks, so it must turn the others away by name. */
  checkFile?(file: string, workspace: Workspace): Iterable<Report> | Promise<Iterable<Report>>;
}
