import { spawn } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import type { Env } from '../../provider/go/tools.ts';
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
 * Asks Linux who is connected to the relay at `address`. Unlike the launcher's report, this also holds for Terraform
 * called by its full path, or through a wrapper that changes its environment.
 */
export async function callerOf(socket: Socket, address: string, launcher: string): Promise<Caller | undefined> {
  if (process.platform !== 'linux') return undefined;
  try {
    const helper = spawn(launcher, { argv0: 'terradelve-peer', stdio: ['ignore', 'pipe', 'ignore', socket] });
    helper.on('error', () => {});
    const pid = Number(await text(helper.stdout!));
    const list = (file: string): string[] => readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0').slice(0, -1);
    const env = envFrom(list('environ'));
    // A process that was not given this address only passes on another's calls.
    if (!Object.values(parseReattach(env.TF_REATTACH_PROVIDERS)).some(({ Addr }) => Addr.String === address))
      return undefined;
    return { pid, args: list('cmdline').slice(1), env, cwd: readlinkSync(`/proc/${pid}/cwd`) };
  } catch {
    return undefined;
  }
}
