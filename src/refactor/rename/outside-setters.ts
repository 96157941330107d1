import path from 'node:path';
import { hostOf } from '../../invocations/file-names.ts';
import { isVariablesFile, isConfigName, type Module } from '../../module/module.ts';

const maxFolders = 5000;

/** The top of the module's git work tree, or else its own folder. */
function topOf({ workspace, folder }: Module): string {
  for (let above = folder; above !== path.dirname(above); above = path.dirname(above))
    if (workspace.list(above).some(({ name }) => name === '.git')) return above;
  return folder;
}

/**
 * The lines, as `file:line`, of scripts, Terragrunt files and distant variable files that set a variable of this name.
 * They may serve other modules too, so a rename leaves them to the user.
 */
export function outsideSetters(module: Module, name: string, edited: Set<string>): string[] {
  const inScript = new RegExp(String.raw`TF_VAR_${name}(?![\w-])|-var\W{1,6}${name}=`);
  const asKey = new RegExp(String.raw`(?:^|[{,])\s*"?${name}"?\s*[=:]`);
  const top = topOf(module);
  const folders = [top];
  const found: string[] = [];
  for (const folder of folders) {
    const entries = module.workspace.list(folder);
    // Variable files beside another configuration are its own.
    const isModule = entries.some((entry) => isConfigName(entry.name));
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (entry.isFolder) {
        if (folders.length < maxFolders && !/^\.git$|^\.terra|^node_modules$/.test(entry.name)) folders.push(file);
        continue;
      }
      const hasKeys = /^[^.]+\.hcl$/.test(entry.name) || (isVariablesFile(file) && !isModule && !edited.has(file));
      const source = (hasKeys || hostOf(file)) && module.workspace.read(file);
      if (!source || !('text' in source) || !source.text.includes(name)) continue;
      source.text.split('\n').forEach((line, index) => {
        if (inScript.test(line) || (hasKeys && asKey.test(line)))
          found.push(`${path.relative(top, file)}:${index + 1}`);
      });
    }
  }
  return found;
}
