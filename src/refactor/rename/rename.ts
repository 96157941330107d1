import path from 'node:path';
import { Configuration } from '../../flow/configuration.ts';
import { listOf } from '../../flow/lists.ts';
import { contains } from '../../hcl/tree.ts';
import type { Location } from '../../module/files.ts';
import type { Module } from '../../module/module.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Edit } from '../../rules/finding.ts';
import { joinEdits, recordMove, unblockName } from '../history.ts';
import { typeThatNames } from './carried-outputs.ts';
import { filesOf } from './module-files.ts';
import { type Occurrence, occurrencesIn, occurrencesUnder } from './occurrences.ts';
import { outsideSetters } from './outside-setters.ts';
import { type Readers, renameTemplateVariable, templateVariableAt } from './template-variable.ts';

export interface Renamed {
  edits: Edit[];
  /** What the user must still look at. */
  notice?: string;
}

export interface Refusal {
  refusal: string;
}

/** The folders whose configuration may call the module in a folder. Too many is fine. */
export type Callers = (folder: string) => Iterable<string>;

const identifier = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;
const reservedVariables = new Set([
  'source',
  'version',
  'providers',
  'count',
  'for_each',
  'lifecycle',
  'depends_on',
  'locals',
]);
const nameIn = (address: string): string => address.slice(address.lastIndexOf('.') + 1);

function isDeclared(module: Module, address: string): boolean {
  const name = nameIn(address);
  if (address === `local.${name}`) return module.locals.has(name);
  const configuration = new Configuration(module);
  return filesOf(module).some((file) =>
    occurrencesIn(file, name, configuration.root, configuration).some(
      (found) => found.block && found.address === address,
    ),
  );
}

function occurrenceAt(workspace: Workspace, file: string, offset: number): Occurrence | undefined {
  const config = workspace.config(file);
  if (!config) return undefined;
  // Tests and variable files may sit in folders below their module.
  let module = workspace.module(path.dirname(file));
  for (let up = 0; up < 3 && module.files.length === 0; up++) module = workspace.module(path.dirname(module.folder));
  const [before, after] = [
    config.text.slice(Math.max(0, offset - 300), offset),
    config.text.slice(offset, offset + 300),
  ];
  const word = /[\p{ID_Continue}-]*$/u.exec(before)![0] + /^[\p{ID_Continue}-]*/u.exec(after)![0];
  const configuration = new Configuration(module);
  return occurrencesIn(config, word, configuration.root, configuration).find(
    ({ module: owner, address, location }) => contains(location, offset) && isDeclared(owner, address),
  );
}

const isDownloaded = ({ folder }: Module): boolean => folder.split(path.sep).includes('.terraform');

/** The name under the cursor, if it can be renamed. */
export function prepareRename(
  workspace: Workspace,
  file: string,
  offset: number,
): (Location & { name: string }) | undefined {
  const found = occurrenceAt(workspace, file, offset);
  if (!found) return templateVariableAt(workspace, file, offset);
  return !isDownloaded(found.module) ? { ...found.location, name: nameIn(found.address) } : undefined;
}

/** Renames a resource, data source, module call, variable, local, output or template variable wherever it is named. */
export function rename(
  workspace: Workspace,
  file: string,
  offset: number,
  newName: string,
  callersOf: Callers,
  readersOf: Readers,
): Renamed | Refusal {
  if (!identifier.test(newName))
    return {
      refusal: 'A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes.',
    };
  const target = occurrenceAt(workspace, file, offset);
  const variable = !target && templateVariableAt(workspace, file, offset);
  if (variable)
    return variable.name === newName ? { edits: [] } : renameTemplateVariable(workspace, variable, newName, readersOf);
  if (!target)
    return {
      refusal: 'Only the name of a resource, data source, module call, variable, local or output can be renamed.',
    };
  const { module, address } = target;
  const name = nameIn(address);
  const move = { from: address, to: address.slice(0, -name.length) + newName };
  if (newName === name) return { edits: [] };
  if (isDownloaded(module)) return { refusal: `${address} belongs to a downloaded module.` };
  if (address.startsWith('var.') && reservedVariables.has(newName))
    return { refusal: `Terraform reserves the variable name "${newName}".` };
  if (isDeclared(module, move.to)) return { refusal: `${move.to} is taken: this module already declares it.` };

  const roots = new Set([module]);
  // Only the module itself sees its locals.
  if (!address.startsWith('local.')) {
    for (const { folder } of roots) for (const caller of callersOf(folder)) roots.add(workspace.module(caller));
  }
  const isOutput = address.startsWith('output.');
  const uses = new Map<string, Occurrence>();
  for (const root of roots) {
    const broken = filesOf(root).find(({ errors, text }) => errors.length > 0 && text.includes(name));
    if (broken)
      return {
        refusal: `Mend the syntax error in ${path.relative(module.folder, broken.path)} first: it may hide a reference.`,
      };
    const typed = isOutput && typeThatNames(root, module, name);
    if (typed)
      return { refusal: `The type of ${typed} names this output, and other values may have to fit that type.` };
    for (const use of occurrencesUnder(root, name, isOutput)) {
      if (use.module === module && use.address === address) uses.set(`${use.location.file} ${use.location.start}`, use);
    }
  }
  const edits: Edit[] = [...uses.values()].map(({ location }) => ({ ...location, text: newName }));
  if (address.startsWith('var.')) {
    const setters = outsideSetters(module, name, new Set(edits.map((edit) => edit.file)));
    const notice = `"${name}" is still set in ${listOf(setters)}. Rename it there if that is meant for this module.`;
    return setters.length > 0 ? { edits, notice } : { edits };
  }
  if (/^(?:local|output|data|ephemeral)\./.test(address)) return { edits };

  const unblocked = unblockName(module, move);
  if ('refusal' in unblocked) return unblocked;
  const records = new Map<string, Edit>();
  for (const { block, location } of uses.values()) {
    if (!block || /(?:^|[_/\\])override\.[^/\\]+$/.test(location.file)) continue;
    const edit = recordMove(module, { file: workspace.config(location.file)!, block }, move);
    records.set(edit.file, edit);
  }
  return { edits: [...edits, ...joinEdits([...records.values()], unblocked)] };
}
