import path from 'node:path';
import { Workspace } from '../module/workspace.ts';
import type { Finding } from '../rules/finding.ts';
import { checkModule } from '../rules/registry.ts';
import type { Rule } from '../rules/rule.ts';
import { escaped } from './jsonencode/layout.ts';

/** Only this name says that a file is a template, whether or not anything renders it. */
export const isTemplateByName = (file: string): boolean => file.endsWith('.tftpl');

/** Checks a template that no module is seen to render, through a supposed call that passes unknown values. */
export function checkLoneTemplate(file: string, workspace: Workspace, rules: Rule[]): Finding[] {
  const [folder, name] = [path.dirname(file), 'supposed-caller.tf'];
  const text = `locals { a = templatefile("\${path.module}/${escaped(path.basename(file), false)}", var.unknown) }`;
  const caller = { path: path.join(folder, name), text };
  const supposed = new Workspace({
    read: (other) => (other === caller.path ? caller : workspace.read(other)),
    list: (other) => (other === folder ? [{ name, isFolder: false }] : []),
  });
  const isInTemplate = (place: { file: string }): boolean => place.file === file;
  return checkModule(supposed.module(folder), rules)
    .filter(({ location }) => isInTemplate(location))
    .map((finding) => ({
      ...finding,
      related: finding.related?.filter(({ location }) => isInTemplate(location)),
      fixes: finding.fixes?.filter(({ edits }) => edits.every(isInTemplate)),
    }));
}
