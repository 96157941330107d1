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

/** Files that a module may well read as templates or data. Any other is checked too, but only as it is saved. */
export const templateGlobs = ['**/*.{json,csv,tpl,tmpl,template}'];

/** Values for a module, which are judged on their own. */
export const isValuesFile = (file: string): boolean => /\.tfvars(?:\.json)?$|[/\\]terragrunt\.hcl$/.test(file);

/** The files whose unsaved text the server hears of. */
export const editedGlobs = [...terraformGlobs, ...templateGlobs, ...scriptGlobs];
