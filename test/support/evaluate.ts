import { execa } from 'execa';
import { scratch } from './scratch.ts';

/** The value of `local.all` in a module, by real Terraform. */
export async function terraformValue(files: Record<string, string>) {
  const input = 'base64encode(jsonencode(local.all))';
  const { stdout } = await execa('terraform', ['console', '-no-color'], { cwd: scratch(files), input });
  return JSON.parse(Buffer.from(JSON.parse(stdout.trim().split('\n').at(-1)!), 'base64').toString());
}
