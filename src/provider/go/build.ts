import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import envPaths from 'env-paths';
import { execa } from 'execa';
import { debugBuildFlags } from './build-flags.ts';
import { BuildFailure } from './compile-errors.ts';
import type { MainPackage } from './main-package.ts';
import { ownModules, type GoModule } from './own-modules.ts';
import { goOptions, type Go } from './tools.ts';

export interface BuildChoices {
  buildFlags?: string[];
  /** Package patterns to build without optimisation, besides the provider's own. */
  unoptimized?: string[];
  /** The name of a test. With one, the package's tests are built. */
  test?: string;
}

export interface Build {
  binary: string;
  modules: [GoModule, ...GoModule[]];
}

/** A folder in the user's cache that stays the same for the same `key`. */
export async function cacheFolder(name: string, key: unknown): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 12);
  const folder = path.join(envPaths('terradelve', { suffix: '' }).cache, `${name}-${hash}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Runs a `go` command that compiles. Cancelling ends the compilers too. */
export async function compile(
  go: Go,
  folder: string,
  [command = '', ...args]: string[],
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const posix = process.platform !== 'win32';
  // It prints each package's name, which ends it once the adapter is no longer there to read.
  const child = execa(go.program, [command, '-v', ...args], {
    ...goOptions(go.env, folder),
    detached: posix,
    all: true,
  });
  // As Ctrl-C does, to the whole group: `go` then removes its temporary files.
  const cancel = (): unknown =>
    posix && child.pid && child.exitCode === null ? process.kill(-child.pid, 'SIGINT') : child.kill();
  signal.addEventListener('abort', cancel);
  const result = await child;
  signal.removeEventListener('abort', cancel);
  signal.throwIfAborted();
  if (result.signal) throw new Error(`\`go ${command}\` was ended by ${result.signal}. Start the build again.`);
  if (!result.failed) return;
  const complaints = result.all?.replace(/^[\w.~/+-]+(?:\r?\n|$)/gm, '');
  throw new BuildFailure(complaints || (result.shortMessage ?? ''), folder);
}

/** Only `go build` decides whether the binary is current: with a stable output path, it skips the link when it is. */
export async function buildProvider(
  go: Go,
  main: Pick<MainPackage, 'folder' | 'moduleFolder'>,
  choices: BuildChoices,
  signal: AbortSignal,
): Promise<Build> {
  const { buildFlags = [], unoptimized = [] } = choices;
  const modules = await ownModules(go, main.moduleFolder);
  const patterns = [...modules.map((module) => `${module.path}/...`), ...unoptimized];
  const flags = debugBuildFlags(buildFlags, go.settings.GOFLAGS, patterns);
  const folder = await cacheFolder(choices.test ? 'test' : 'provider', [main.folder, flags, go.settings.GOFLAGS]);
  const binary = path.join(folder, path.basename(main.folder) + go.settings.GOEXE);
  // On one file system the new binary arrives by a rename, so another session never starts half of it.
  const env = { ...go.env, GOTMPDIR: folder };
  await compile(
    { ...go, env },
    main.folder,
    [...(choices.test ? ['test', '-c', '-vet=off'] : ['build']), ...flags, '-o', binary, '.'],
    signal,
  );
  return { binary, modules };
}
