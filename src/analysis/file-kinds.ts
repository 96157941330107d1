// The extension imports this file at activation, so it must load no parser.

import { scriptGlobs } from '../invocations/file-names.ts';

export const projectFileName = '.terradelve.json';

/** Files that are Terraform's by their name alone. */
export const terraformGlobs = [
  '**/*.{tf,tofu,tfvars,tftpl}',
  '**/*.{tf,tofu,tfvars}.json',
  '**/{terragrunt,*.tftest}.hcl',
  `**/${projectFileName}`,
];

/** Files that a module may well read as templates. Any other is checked too, but only as it is saved. */
export const templateGlobs = ['**/*.{json,tpl,tmpl,template}'];

/** Values for a module, which are judged on their own. */
export const isValuesFile = (file: string): boolean => /\.tfvars(?:\.json)?$|[/\\]terragrunt\.hcl$/.test(file);

/** The files whose unsaved text, and whose changes on disk, the server hears of. */
export const watchedGlobs = [...terraformGlobs, ...templateGlobs, ...scriptGlobs];
