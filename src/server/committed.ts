import path from 'node:path';

import type { Session } from '../analysis/session.ts';
import { isConfigName } from '../module/module.ts';

/** A commit changes no file that a client is sure to report, so git is asked again after this long. */
const freshMilliseconds = 5000;

/** Tells the session what the open modules held at git's HEAD, so that it can notice a rename by hand. */
export class Committed {
  private known = new Map<string, { listing: string; time: number }>();

  constructor(private readonly session: Session) {}

  expire(): void {
    for (const entry of this.known.values()) entry.time = 0;
  }

  /** True if anything has changed. */
  async refresh(): Promise<boolean> {
    const before = this.known;
    this.known = new Map();
    let hasNews = false;
    for (const folder of this.session.openModules()) {
      let entry = before.get(folder);
      if (!entry || Date.now() - entry.time > freshMilliseconds) {
        const listing = (await git(folder, ['ls-tree', '-z', 'HEAD'])).toString();
        if (listing !== (entry?.listing ?? '') || (listing && !this.session.hasCommitted(folder))) {
          this.session.setCommitted(folder, await filesIn(folder, listing));
          hasNews = true;
        }
        entry = { listing, time: Date.now() };
      }
      this.known.set(folder, entry);
    }
    return hasNews;
  }
}

/** Nothing without git, a repository or a commit. */
async function git(cwd: string, args: string[], input = ''): Promise<Buffer> {
  const { execa } = await import('execa');
  // A partial clone would otherwise go to the network.
  const env = { GIT_NO_LAZY_FETCH: '1' };
  const { stdout, failed } = await execa('git', args, {
    cwd,
    env,
    input,
    encoding: 'buffer',
    reject: false,
    // Its signal handlers can swallow a SIGTERM meant for the server.
    cleanup: false,
    timeout: 10_000,
  });
  return Buffer.from(failed ? [] : stdout);
}

async function filesIn(folder: string, listing: string): Promise<Map<string, Buffer>> {
  const blobs = [...listing.matchAll(/100\d+ blob (\w+)\t([^\0]+)/g)].filter(([, , name]) => isConfigName(name!));
  const files = new Map<string, Buffer>();
  if (!blobs.length) return files;
  let rest = await git(folder, ['cat-file', '--batch=%(objectsize)'], blobs.map(([, id]) => `${id}\n`).join(''));
  for (const [, , name] of blobs) {
    const start = rest.indexOf('\n') + 1;
    const size = Number(rest.toString('latin1', 0, start));
    if (!start || Number.isNaN(size)) return new Map();
    files.set(path.join(folder, name!), rest.subarray(start, start + size));
    rest = rest.subarray(start + size + 1);
  }
  return files;
}
