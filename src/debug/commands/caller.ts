import { spawn } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { findProgram, type Env } from '../../provider/go/tools.ts';
import { parseReattach } from '../../provider/reattach.ts';

/** A Terraform process, as a provider that it started would see it. */
export interface Caller {
  /** Absent when the process is unknown, and the rest is the session's. */
  pid?: number;
  args: string[];
  env: Env;
  /** After any -chdir. */
  cwd: string;
}

/** A process, as the launcher describes it. */
export interface Described {
  pid: number;
  args: string[];
  env: string[];
  cwd: string;
}

/** A command that came through the launcher, and the program that the launcher became. */
export interface Reported {
  caller: Caller;
  program: string;
}

export const envFrom = (pairs: string[]): Env =>
  Object.fromEntries(
    pairs.flatMap((pair) => [/^(.+?)=(.*)$/s.exec(pair)?.slice(1) as [string, string]]).filter(Boolean),
  );

export const subcommandOf = (args: string[]): string => args.find((arg) => !arg.startsWith('-')) ?? '';

export function isSameCaller(a: Caller, b: Caller): boolean {
  const essence = ({ pid, cwd, env }: Caller): unknown => [pid, cwd, { ...env, TF_REATTACH_PROVIDERS: '' }];
  return isDeepStrictEqual(essence(a), essence(b));
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Asks Linux or macOS who is connected to the relay at `address`. Unlike the launcher's report, this also holds for
 * Terraform called by its full path, or through a wrapper that changes its environment.
 */
export async function callerOf(socket: Socket, address: string, launcher: string): Promise<Caller | undefined> {
  if (process.platform !== 'linux' && process.platform !== 'darwin') return undefined;
  try {
    const helper = spawn(launcher, { argv0: 'terradelve-peer', stdio: ['ignore', 'pipe', 'ignore', socket] });
    helper.on('error', () => {});
    const peer = (await json(helper.stdout!)) as Described;
    const env = envFrom(peer.env);
    // A process that was not given this address only passes on another's calls.
    const isGiven = Object.values(parseReattach(env.TF_REATTACH_PROVIDERS)).some(({ Addr }) => Addr.String === address);
    return isGiven ? { ...peer, env } : undefined;
  } catch {
    return undefined;
  }
}

/** A script may have changed the environment after the launcher reported it. */
export async function isWrapped({ caller, program }: Reported): Promise<boolean> {
  const file = findProgram(program, caller.env) ?? '';
  if (process.platform === 'win32') return !/\.(?:exe|com)$/i.test(file);
  return (await (await openAsBlob(file)).slice(0, 2).text()) === '#!';
}
