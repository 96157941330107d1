import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa, execaSync } from 'execa';
import { projectRoot } from '../../scripts/toolchain.ts';
import { scratch } from '../support/scratch.ts';

export const exampleProvider = path.join(projectRoot, 'examples', 'sdk-provider');
let cliConfig;

/** Builds the SDKv2 example, with the misbehaving resources added, in a folder that the tests never point at. */
export function providerConfig() {
  if (cliConfig) return cliConfig;
  const source = scratch();
  cpSync(exampleProvider, source, { recursive: true });
  cpSync(path.join(import.meta.dirname, 'fixtures', 'misbehaving.go'), path.join(source, 'main.go'));
  const bin = scratch();
  execaSync('go', ['build', '-o', path.join(bin, 'terraform-provider-dash_v1.2.3'), '.'], { cwd: source });
  const overrides = `"example.com/terradelve/dash" = ${JSON.stringify(bin)}`;
  const folder = scratch({ rc: `provider_installation {\n  dev_overrides {\n    ${overrides}\n  }\n}\n` });
  return (cliConfig = path.join(folder, 'rc'));
}

export const requireDash =
  readFileSync(path.join(exampleProvider, 'config', 'main.tf'), 'utf8').split('\n\n')[0] + '\n';

/** Runs Terraform or OpenTofu with that provider. `all` holds what a terminal would show. */
export function run(cli: string, cwd: string, args: string[], env: Record<string, string> = {}) {
  const settings = { TF_CLI_CONFIG_FILE: providerConfig(), DASH_STORE: cwd, ...env };
  return execa(cli, args, { cwd, env: settings, all: true, reject: false, stdin: 'ignore' });
}

export async function mustRun(cli: string, cwd: string, args: string[], env: Record<string, string> = {}) {
  const result = await run(cli, cwd, args, env);
  if (result.exitCode !== 0) throw new Error(`${cli} ${args.join(' ')} failed:\n${result.all}`);
  return result.stdout;
}

export async function apply(cli: string, cwd: string, env: Record<string, string> = {}) {
  await mustRun(cli, cwd, ['get']);
  await mustRun(cli, cwd, ['apply', '-auto-approve'], env);
}

export async function planJson(cli: string, cwd: string) {
  await mustRun(cli, cwd, ['get']);
  await mustRun(cli, cwd, ['plan', '-out=tfplan']);
  return mustRun(cli, cwd, ['show', '-json', 'tfplan']);
}

/** What the plan would do, other than move things. */
export async function plannedChanges(cli: string, cwd: string) {
  return JSON.parse(await planJson(cli, cwd))
    .resource_changes.filter(({ change }) => change.actions[0] !== 'no-op')
    .map(({ address, change }) => `${change.actions.join('+')} ${address}`);
}

/** Plans until the output holds the whole trace: now and then Terraform exits before it has read the provider's. */
export async function crash(cli: string, cwd: string, args: string[] = [], env: Record<string, string> = {}) {
  // OpenTofu 1.11 shows the trace only in its log.
  const logging = cli === 'tofu' ? { TF_LOG: 'error' } : {};
  for (let attempt = 1; ; attempt++) {
    const result = await run(cli, cwd, ['plan', ...args], { ...logging, ...env });
    if (attempt === 10 || result.stderr.includes('created by')) return result;
  }
}
