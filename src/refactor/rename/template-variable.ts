import path from 'node:path';
import type { Expression } from '../../hcl/syntax.ts';
import { constantString, contains, walk } from '../../hcl/tree.ts';
import { freeVariables } from '../../hcl/variables.ts';
import type { FileUse } from '../../module/evaluation/observer.ts';
import type { Location } from '../../module/files.ts';
import { isConfigName } from '../../module/module.ts';
import { asTemplate, type Workspace } from '../../module/workspace.ts';
import type { Edit } from '../../rules/finding.ts';
import { rendersIn } from './module-files.ts';

/** The folders whose configuration may render a template. Too many is fine. */
export type Readers = (template: string) => Iterable<string>;

/** A name that passes from `templatefile()` to a template. */
export interface TemplateVariable extends Location {
  name: string;
  template: string;
}

/** The keys that a call writes out. None when it passes a value made elsewhere. */
function keysOf({ call, render }: FileUse): (Location & { name: string })[] {
  const argument = render?.variablesNode;
  const items = argument?.kind === 'object' && contains(call, argument.start) ? argument.items : [];
  const spanOf = (key: Expression): { start: number; end: number } =>
    key.kind === 'template' ? (key.parts[0] ?? key) : key;
  return items.flatMap(({ key }) => {
    const name = constantString(key);
    return name === undefined ? [] : { file: call.file, start: spanOf(key).start, end: spanOf(key).end, name };
  });
}

export function templateVariableAt(workspace: Workspace, file: string, offset: number): TemplateVariable | undefined {
  if (isConfigName(path.basename(file))) {
    const keys = rendersIn(workspace.module(path.dirname(file))).flatMap((use) =>
      keysOf(use).map((key) => ({ ...key, template: use.path! })),
    );
    return keys.find((key) => key.file === file && contains(key, offset));
  }
  const source = /\.(?:tftpl|tpl|tmpl)(?:\.\w+)?$/.test(file) && workspace.read(file);
  const found =
    source && 'text' in source
      ? freeVariables(asTemplate(source).expression).find((use) => contains(use, offset))
      : undefined;
  return found && { file, start: found.start, end: found.end, name: found.name, template: file };
}

/** Renames it in the template, in every call that renders it, and in the other templates that those calls render. */
export function renameTemplateVariable(
  workspace: Workspace,
  { name, template }: TemplateVariable,
  newName: string,
  readersOf: Readers,
): { edits: Edit[] } | { refusal: string } {
  const places = new Map<string, Location>();
  const add = ({ file, start, end }: Location): unknown => places.set(`${file} ${start}`, { file, start, end });
  const templates = new Set([template]);
  for (const file of templates) {
    const renders = [...readersOf(file)].flatMap((folder) => rendersIn(workspace.module(folder)));
    const own = renders.filter((use) => use.path === file);
    const source = workspace.read(file);
    if (own.length === 0 || !('text' in source))
      return { refusal: `No call that renders ${path.basename(file)} was found.` };
    const { expression, errors } = asTemplate(source);
    if (errors.length > 0)
      return { refusal: `Mend the syntax error in ${path.basename(file)} first: it may hide a reference.` };
    // A loop's own name would capture it too.
    let isTaken = false;
    walk(
      expression,
      (node) =>
        void (isTaken ||=
          'valueName' in node
            ? [node.keyName?.name, node.valueName.name].includes(newName)
            : node.kind === 'variable' && node.name === newName),
    );
    if (isTaken || own.flatMap(keysOf).some((key) => key.name === newName))
      return { refusal: `${newName} is taken in ${path.basename(file)} or in a call to it.` };

    for (const use of freeVariables(expression)) if (use.name === name) add({ ...use, file });
    for (const use of own) {
      const key = keysOf(use).find((passed) => passed.name === name);
      if (!key)
        return {
          refusal: `A call in ${path.basename(use.call.file)} does not write out the key "${name}", so it cannot be renamed there.`,
        };
      add(key);
      for (const other of renders)
        if (other.call.file === use.call.file && other.call.start === use.call.start) templates.add(other.path!);
    }
  }
  return { edits: [...places.values()].map((location) => ({ ...location, text: newName })) };
}
