import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { requirePrograms } from '../../scripts/toolchain.ts';

/** A folder that goes when the benchmark ends. Terraform then reads none of the user's settings. */
export function workFolder(): string {
  requirePrograms('go', 'dlv', 'terraform');
  const work = mkdtempSync(path.join(tmpdir(), 'tdbench-'));
  process.on('exit', () => rmSync(work, { recursive: true, force: true }));
  Object.assign(process.env, { CHECKPOINT_DISABLE: '1', TF_CLI_CONFIG_FILE: path.join(work, 'terraformrc') });
  writeFileSync(path.join(work, 'terraformrc'), '');
  return work;
}

export async function seconds(job: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await job();
  return (performance.now() - start) / 1000;
}
