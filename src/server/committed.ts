import * as fs from 'node:fs';
import path from 'node:path';
import { repositoryOf } from '../analysis/discovery.ts';
import type { Session } from '../analysis/session.ts';
import { isConfigName } from '../module/module.ts';

/** A commit changes no file that a client is sure to report, so git is asked again after this long. */
const freshMilliseconds = 5000;

/** Tells the session what the open modules held at git's HEAD, so that it can notice a rename by hand. */
export class Committed {
  /** By repository, so that one process answers for all of its modules. */
  private readonly heads = new Map<string, { commit: string; time: number }>();
  private modules = new Map<string, { commit: string; listing: string }>();

  constructor(private readonly session: Session) {}

  expire(): void {
    this.heads.clear();
  }

  /** True if anything has changed. */
  async refresh(): Promise<boolean> {
    const before = this.modules;
    this.modules = new Map();
    let hasNews = false;
    for (const folder of this.session.openModules()) {
      // The session forgets a module that was closed meanwhile.
      const known = before.get(folder)?.listing && !this.session.hasCommitted(folder) ? undefined : before.get(folder);
      const commit = await this.headOf(folder);
      const listing = commit === known?.commit ? known.listing : await listingOf(folder, commit);
      if (listing !== (known?.listing ?? '')) {
        this.session.setCommitted(folder, await filesIn(folder, listing));
        hasNews = true;
      }
      this.modules.set(folder, { commit, listing });
    }
    return hasNews;
  }

  /** Empty if there is none. */
  private async headOf(folder: string): Promise<string> {
    const repository = repositoryOf(fs, folder) ?? folder;
    let head = this.heads.get(repository);
    if (!head || Date.now() - head.time > freshMilliseconds) {
      head = { commit: (await git(repository, ['rev-parse', '--verify', 'HEAD'])).toString().trim(), time: Date.now() };
      this.heads.set(repository, head);
    }
    return head.commit;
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

const listingOf = async (folder: string, commit: string): Promise<string> =>
  commit && (await git(folder, ['ls-tree', '-z', commit])).toString();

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
