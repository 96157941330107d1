import { existsSync } from 'node:fs';
import { copyFile, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder, compile } from '../../../provider/go/build.ts';
import type { Go } from '../../../provider/go/tools.ts';
import batch from './batch_linux.go';
import launcher from './launcher.go';
import peer from './peer.go';
import macPeer from './peer_darwin.go';
import linuxPeer from './peer_linux.go';

const sources = {
  'go.mod': 'module launcher\n\ngo 1.18\n',
  'batch_linux.go': batch,
  'launcher.go': launcher,
  'peer.go': peer,
  'peer_darwin.go': macPeer,
  'peer_linux.go': linuxPeer,
};

/** The folder that holds the launcher as `terraform` and `tofu`. It is built once for each user. */
export async function installLauncher(go: Go, signal: AbortSignal): Promise<string> {
  const home = await cacheFolder('launcher', [sources, process.platform, process.arch]);
  const installed = path.join(home, 'terradelve-bin');
  if (existsSync(installed)) return installed;

  const work = await mkdtemp(path.join(home, 'build-'));
  try {
    for (const [name, text] of Object.entries(sources)) await writeFile(path.join(work, name), text);
    const program = (name: string): string => path.join(work, 'bin', name + go.settings.GOEXE);
    const env = { ...go.env, GOFLAGS: '-mod=mod', GOWORK: 'off' };
    await compile(
      { ...go, env },
      work,
      ['build', '-buildvcs=false', '-ldflags=-s -w', '-o', program('terraform')],
      signal,
    );
    await copyFile(program('terraform'), program('tofu'));
    await rename(path.join(work, 'bin'), installed).catch((error: unknown) => {
      if (!existsSync(installed)) throw error; // Otherwise another session was faster.
    });
    return installed;
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}
