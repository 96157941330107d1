// This file loads no grammar: it decides whether one is needed.

import path from 'node:path';
import type { Workspace } from '../../module/workspace.ts';
import { LOCAL_REFERENCE } from '../file-names.ts';
import { repositoryOf } from '../repository.ts';

/** The files that a `uses: ./…` can name: a workflow, or the manifest in an action's folder. */
export const filesUsed = (uses: string): string[] =>
  /\.ya?ml$/.test(uses) ? [uses] : ['action.yml', 'action.yaml'].map((name) => path.posix.join(uses, name));

export const mayRunTerraform = (text: string): boolean =>
  /TF_VAR_|TF_CLI_ARGS|(?<![\w/-])(?:terraform|tofu|terragrunt)[ @]|Terraform(?:Task|CLI)|-var\b|dflook/.test(text);

/** Whether the text of a pipeline file passes a test, or that of a file of its repository that it leads to. */
export function leadsTo(workspace: Workspace, file: string, test: (text: string) => boolean): boolean {
  let root: string | undefined;
  const files = new Set([file]);
  for (const next of files) {
    const source = workspace.read(next);
    if (!('text' in source)) continue;
    if (test(source.text)) return true;
    for (const [, uses, name] of source.text.matchAll(LOCAL_REFERENCE)) {
      root ??= repositoryOf(workspace, path.dirname(file)).root;
      for (const target of uses ? filesUsed(uses) : [name!]) files.add(path.join(root, target));
      if (name) files.add(path.join(path.dirname(next), name));
    }
  }
  return false;
}
