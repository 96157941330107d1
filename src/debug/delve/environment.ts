import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Env } from '../../provider/go/tools.ts';

/**
 * Settings that spare each process time: no debug symbols of the C library (a quarter of a second at the first stop,
 * where they are installed), and no telemetry process beside Delve. `dlv dap` reads nothing else from the user's.
 */
function configFolder(parent: string): string | undefined {
  // Given another folder, Delve would move ~/.dlv into it.
  if (process.platform !== 'linux' || existsSync(path.join(homedir(), '.dlv'))) return undefined;
  const folder = path.join(parent, 'config');
  if (existsSync(folder)) return folder;
  const files = {
    'dlv/config.yml': `debug-info-directories: [${JSON.stringify(folder)}]\n`,
    'go/telemetry/mode': 'off',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** A target inherits Delve's environment. These are the variables for Delve itself, and the launch request's way back. */
export function delveEnvironment(
  target: Env,
  sessionFolder: string,
): { own: Env; restore: Record<string, string | null> } {
  const changes = {
    CGO_CFLAGS: undefined, // Delve sets this one, or warns if it is set.
    XDG_CONFIG_HOME: configFolder(sessionFolder) ?? target.XDG_CONFIG_HOME,
  };
  return {
    own: { ...target, ...changes },
    restore: Object.fromEntries(Object.keys(changes).map((name) => [name, target[name] ?? null])),
  };
}
