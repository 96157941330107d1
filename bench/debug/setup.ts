import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { requirePrograms } from '../../scripts/toolchain.ts';
import { temporaryFolder } from '../measure.ts';

/** A folder that goes when the benchmark ends. Terraform then reads none of the user's settings. */
export function workFolder(): string {
  requirePrograms('go', 'dlv', 'terraform');
  const work = temporaryFolder();
  Object.assign(process.env, { CHECKPOINT_DISABLE: '1', TF_CLI_CONFIG_FILE: path.join(work, 'terraformrc') });
  writeFileSync(path.join(work, 'terraformrc'), '');
  return work;
}

export async function seconds(job: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await job();
  return (performance.now() - start) / 1000;
}
