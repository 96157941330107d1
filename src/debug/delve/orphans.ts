import { readdirSync, readFileSync } from 'node:fs';

/**
 * A Delve that is killed while it loads leaves a target whose id it never told. Delve leads a session of its own, and
 * on Linux the target is still found in that.
 */
export function killSession(leader: number | undefined): void {
  if (process.platform !== 'linux') return;
  for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const session = /.*\) \S \d+ \d+ (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))?.[1];
      if (Number(session) === leader) process.kill(Number(pid), 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }
}
