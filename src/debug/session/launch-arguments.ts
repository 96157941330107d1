import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'dotenv';
import { parseAddress, type Address } from '../../provider/address.ts';
import type { BuildChoices } from '../../provider/go/build.ts';
import type { Env, ToolChoices } from '../../provider/go/tools.ts';

/** A launch configuration, as package.json describes it. */
export interface LaunchArguments extends ToolChoices, BuildChoices {
  provider?: string | string[];
  config?: string;
  command?: string[];
  env?: Record<string, string | null>;
  envFile?: string;
  args?: string[];
  address?: string | string[];
  useSessionEnv?: boolean;
  maxProcesses?: number;
  /** The client runs `command` in a terminal of its own. */
  ownTerminal?: boolean;
  noDebug?: boolean;
}

export interface Launch extends LaunchArguments {
  providers: { folder: string; address?: Address }[];
  config: string;
  /** What `env` and `envFile` add. */
  extraEnv: Record<string, string>;
  sessionEnv: Env;
  maxProcesses: number;
}

const lists = ['command', 'buildFlags', 'args', 'unoptimized'] as const;
const texts = ['config', 'cli', 'go', 'dlv', 'envFile', 'test'] as const;

const defaultMaxProcesses = 32;
const highestMaxProcesses = 100;

const wrong = (name: string, expectation: string): Error =>
  new Error(`"${name}" in the launch configuration must be ${expectation}.`);

function strings(name: string, value: unknown): string[] {
  if (value === undefined) return [];
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  throw wrong(name, 'a list of strings');
}

function readEnvFile(file: string): Record<string, string> {
  try {
    return parse(readFileSync(file));
  } catch (error) {
    throw wrong('envFile', `a file that can be read (${(error as Error).message})`);
  }
}

export function readLaunch(given: LaunchArguments): Launch {
  for (const name of lists) strings(name, given[name]);
  for (const name of texts) if (typeof (given[name] ?? '') !== 'string') throw wrong(name, 'a string');
  if (typeof (given.env ?? {}) !== 'object' || Array.isArray(given.env))
    throw wrong('env', 'an object of names and values');
  const addresses = strings('address', given.address && [given.address].flat());
  const providers = strings('provider', [given.provider ?? '.'].flat()).map((folder, index) => {
    const address = parseAddress(addresses[index] ?? '');
    if (addresses[index] && !address) throw wrong('address', 'a source address such as "example.com/acme/dash"');
    return { folder: path.resolve(folder), address };
  });
  if (!providers.length) throw wrong('provider', "the folder of the provider's Go module or main package");

  const config = path.resolve(given.config ?? '.');
  if (!statSync(config, { throwIfNoEntry: false })?.isDirectory())
    throw wrong('config', `a folder, which ${config} is not`);

  const { maxProcesses = defaultMaxProcesses } = given;
  if (!(maxProcesses >= 1 && maxProcesses <= highestMaxProcesses))
    throw wrong('maxProcesses', `from 1 to ${highestMaxProcesses}`);

  const pairs = Object.entries({ ...(given.envFile ? readEnvFile(given.envFile) : {}), ...given.env });
  const values: Env = Object.fromEntries(
    pairs.map(([name, value]) => [name, value === null ? undefined : String(value)]),
  );
  const extraEnv = Object.fromEntries(
    Object.entries(values).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
  // VS Code sets ELECTRON_RUN_AS_NODE to start this program.
  const sessionEnv = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...values };
  return { ...given, providers, config, extraEnv, sessionEnv, maxProcesses };
}

/** The terminal keeps its environment for the whole session, so a restart would go on with the old credentials. */
export function requireUnchanged(launch: Launch, given: LaunchArguments): void {
  const latest = readLaunch(given);
  const names = [...lists, ...texts, 'providers', 'sessionEnv', 'useSessionEnv', 'maxProcesses'] as const;
  if (names.every((name) => isDeepStrictEqual(launch[name], latest[name]))) return;
  throw new Error('The launch configuration or its envFile has changed. Stop the session and start it again.');
}
