import * as fs from 'node:fs';
import { createRequire, wrap } from 'node:module';
import path from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

/** Each command is built into a file of its own, so that start-up pays for one command only. */
export interface Bundles {
  check: typeof import('./check.ts');
  explain: typeof import('./explain.ts');
  moved: typeof import('./moved.ts');
  dap: typeof import('../debug/serve.ts');
  lsp: typeof import('../server/server.ts');
}

/**
 * Loads a command with the bytecode that an earlier run compiled, which saves a quarter of a short run. Node does this
 * itself only from version 22. Set V8's flags first: bytecode holds only under those that it was compiled with.
 */
export async function load<Name extends keyof Bundles>(name: Name): Promise<Bundles[Name]> {
  const filename = path.join(import.meta.dirname, `${name}.js`);
  const source = fs.readFileSync(filename);
  const cache = await cacheFile(name);
  const cachedData = cache ? readCache(cache, source) : undefined;
  const script = new Script(wrap(source.toString()), { filename, cachedData });
  if (cache && (!cachedData || script.cachedDataRejected)) {
    // By the end, all that a run needs has been compiled. One that could not do its job has compiled little.
    process.once('exit', (status) => status < 2 && writeCache(cache, source, script.createCachedData()));
  }
  const module = { exports: {} };
  const run = script.runInThisContext() as (...commonJs: unknown[]) => void;
  run(module.exports, createRequire(filename), module, filename, import.meta.dirname);
  return module.exports as Bundles[Name];
}

async function cacheFile(name: string): Promise<string | undefined> {
  try {
    const { default: envPaths } = await import('env-paths');
    const { cache } = envPaths('terradelve', { suffix: '' });
    // An empty HOME would put it in the folder that is being checked.
    return path.isAbsolute(cache) ? path.join(cache, 'bytecode', `${name}-${cachedDataVersionTag()}`) : undefined;
  } catch {
    // The user has no home, as in some containers.
    return undefined;
  }
}

/**
 * V8 compares only the length of the source, so the file starts with a copy of it. It also crashes on damaged bytecode,
 * so that is there twice: comparing is quicker than loading any of Node's checksums.
 */
function readCache(file: string, source: Buffer): Buffer | undefined {
  try {
    // It will be run, so it must be as we left it: not another user's, nor part of a checkout.
    const { uid, mode } = fs.statSync(file);
    if (process.getuid && (uid !== process.getuid() || mode & 0o077)) return undefined;
    const bytes = fs.readFileSync(file);
    const end = (source.length + bytes.length) >> 1;
    const bytecode = bytes.subarray(source.length, end);
    const isSound = source.equals(bytes.subarray(0, source.length)) && bytecode.equals(bytes.subarray(end));
    return isSound ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file: string, source: Buffer, bytecode: Buffer): void {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    try {
      fs.writeFileSync(draft, Buffer.concat([source, bytecode, bytecode]), {
        flag: 'wx',
        mode: 0o600,
        flush: true,
      });
      fs.renameSync(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  } catch {
    // The next run compiles again.
  }
}
