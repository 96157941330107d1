import path from 'node:path';
import { execa } from 'execa';
import which from 'which';

export type Env = Record<string, string | undefined>;

export interface ToolChoices {
  go?: string;
  dlv?: string;
  cli?: string;
}

export interface Go {
  program: string;
  env: Env;
  settings: Record<'GOVERSION' | 'GOFLAGS' | 'GOWORK' | 'GOBIN' | 'GOPATH' | 'GOEXE', string>;
}

/** Windows spells it `Path`. */
export const pathName = (env: Env): string => Object.keys(env).find((name) => /^path$/i.test(name)) ?? 'PATH';

export function findProgram(program: string, env: Env, ...more: string[]): string | undefined {
  const folders = [env[pathName(env)], ...more].filter(Boolean).join(path.delimiter);
  const found = which.sync(program, { path: folders, nothrow: true });
  return found ? path.resolve(found) : undefined;
}

/** Go as it runs in this folder: go.mod may select another toolchain. */
export async function findGo(folder: string, env: Env, choice = 'go'): Promise<Go> {
  const program = findProgram(choice, env);
  if (!program) {
    throw new Error(
      `Go was not found (looked for "${choice}"). Install it from https://go.dev/dl/, or set terradelve.debug.goPath.`,
    );
  }
  const names = ['GOVERSION', 'GOFLAGS', 'GOWORK', 'GOBIN', 'GOPATH', 'GOEXE'];
  const settings = JSON.parse(await runGo({ program, env }, folder, ['env', '-json', ...names])) as Go['settings'];
  return { program, env, settings };
}

/** Go writes the folder into the binary as PWD spells it. Breakpoints use the editor's spelling, links included. */
export const goOptions = (env: Env, folder: string) =>
  ({ cwd: folder, env: { ...env, PWD: folder }, extendEnv: false, stdin: 'ignore', reject: false }) as const;

export async function runGo(go: Pick<Go, 'program' | 'env'>, folder: string, args: string[]): Promise<string> {
  const result = await execa(go.program, args, goOptions(go.env, folder));
  if (result.failed) throw new Error(`\`go ${args[0]}\` failed in ${folder}: ${result.stderr || result.shortMessage}`);
  return result.stdout;
}

export interface Cli {
  /** What the user types. */
  name: 'terraform' | 'tofu';
  program: string;
  /** The user chose this program, which that name may not find. */
  isChosen: boolean;
}

export function findCli(env: Env, choice?: string): Cli {
  const wanted = choice ? [choice] : ['terraform', 'tofu'];
  const program = wanted.map((name) => findProgram(name, env)).find(Boolean);
  if (!program) {
    throw new Error(
      `Terraform or OpenTofu was not found (looked for "${wanted.join('" and "')}"). ` +
        'Install one, or give its path as "cli" in the launch configuration.',
    );
  }
  const name = /tofu/i.test(path.basename(program)) ? 'tofu' : 'terraform';
  return { name, program, isChosen: !!choice && choice !== name };
}
