import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { projectRoot, requirePrograms } from '../scripts/toolchain.ts';
import { temporaryFolder } from './measure.ts';

/** Real Terraform on the example provider: the log of an apply at TRACE level, and that of a crash. */
export function realLogs(): { apply: string; crash: string } {
  requirePrograms('go', 'terraform');
  const folder = temporaryFolder();
  const example = path.join(projectRoot, 'examples', 'sdk-provider');
  execaSync('go', ['build', '-o', `${folder}${path.sep}`, '.'], { cwd: example });
  const overrides = `"example.com/terradelve/dash" = ${JSON.stringify(folder)}`;
  writeFileSync(path.join(folder, 'rc'), `provider_installation {\n dev_overrides {\n ${overrides}\n }\n}\n`);
  const env = { TF_LOG: 'trace', TF_CLI_CONFIG_FILE: path.join(folder, 'rc'), CHECKPOINT_DISABLE: '1' };
  const terraform = (cwd: string, ...args: string[]): string =>
    `${execaSync('terraform', args, { cwd, env, all: true, reject: false }).all}\n`;
  const [requirements] = readFileSync(path.join(example, 'config', 'main.tf'), 'utf8').split('\n\n');
  writeFileSync(
    path.join(folder, 'main.tf'),
    `${requirements}\nresource "dash_folder" "f" {\n count = 100\n title = count.index\n}\n`,
  );
  return { apply: terraform(folder, 'apply', '-auto-approve'), crash: terraform(path.join(example, 'config'), 'plan') };
}

/** What Terraform logs of a legacy SDK provider that fills in defaults, as for most AWS resources. */
export const toleratedWarning = (resource: string, attributes: number): string =>
  `2026-03-01T10:00:00.000Z [WARN]  Provider "registry.terraform.io/hashicorp/aws" produced an invalid plan for ${resource}, but we are tolerating it because it is using the legacy plugin SDK.
    The following problems may be the cause of any confusing errors from downstream operations:
${Array.from({ length: attributes }, (_, i) => `      - .setting_${i}: planned value cty.False for a non-computed attribute\n`).join('')}`;

/** A file of at least this size, of the parts in turn and then the ending. */
export function logFile(bytes: number, part: (index: number) => string, ending = ''): string {
  const file = path.join(temporaryFolder(), 'terraform.log');
  const handle = openSync(file, 'w');
  for (let size = 0, index = 0; size < bytes; index++) size += writeSync(handle, part(index));
  writeSync(handle, ending);
  closeSync(handle);
  return file;
}
