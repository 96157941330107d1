import path from 'node:path';
import { execa } from 'execa';
import { findProgram, type Go } from './tools.ts';

/** Installing `delvePackage` mends this. */
export class DelveNeeded extends Error {}

/** The first that dials a Unix socket and tells its target's process id. */
const oldestDelve = '1.24.1';

const minorOf = (version: string): number => Number(/1\.(\d+)/.exec(version)?.[1]);

/** The Delve for this Go. The latest would refuse a Go that is three releases old. */
export const delvePackage = ({ settings }: Go): string =>
  `github.com/go-delve/delve/cmd/dlv@v1.${Math.max(minorOf(settings.GOVERSION), minorOf(oldestDelve))}`;

export async function findDelve(go: Go, choice = 'dlv'): Promise<string> {
  const { env, settings } = go;
  const installFolders = [settings.GOBIN, path.join(settings.GOPATH.split(path.delimiter)[0] ?? '', 'bin')];
  // A Delve on PATH must not hide the one that `go install` has just made.
  const candidates = new Set(
    [findProgram(choice, env), findProgram(choice, {}, ...installFolders)].filter((found) => found !== undefined),
  );
  let problem = `Delve was not found (looked for "${choice}").`;
  for (const program of candidates) {
    const { stdout } = await execa(program, ['version'], { env, extendEnv: false, reject: false });
    const mismatch = versionMismatch(/Version: (\S+)/.exec(stdout)?.[1] ?? '', settings.GOVERSION.replace(/^go/, ''));
    if (!mismatch) return program;
    problem = mismatch;
  }
  const message = `${problem} Install one that fits with: go install ${delvePackage(go)}`;
  if (choice === 'dlv') throw new DelveNeeded(message);
  throw new Error(
    `${message}. Then correct or remove "dlv" in the launch configuration, or terradelve.debug.delvePath.`,
  );
}

/** Delve 1.N reads binaries of Go 1.N and the two releases before it; until 1.25, the three before it. */
function versionMismatch(delve: string, go: string): string | undefined {
  const newest = delve === '1.25.0' ? 24 : minorOf(delve);
  if (minorOf(go) > newest) return `Go ${go} is too new for Delve ${delve}.`;
  if (minorOf(go) < newest - (newest > 25 ? 2 : 3)) return `Go ${go} is too old for Delve ${delve}.`;
  if (delve && delve.localeCompare(oldestDelve, 'en', { numeric: true }) < 0)
    return `Delve ${delve} is too old: Terradelve needs ${oldestDelve} or later.`;
}
