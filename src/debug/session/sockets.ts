import { once } from 'node:events';
import { lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Endpoint } from '../../provider/handshake.ts';
import { isAlive } from '../commands/caller.ts';

/** A socket's path holds 104 bytes on macOS. Our folder and go-plugin's file name take up to 46. */
const longestTempFolder = 56;

/** Go cannot dial the named pipes that Node makes on Windows. The variable lets other systems test that path. */
const usesTcp = process.platform === 'win32' || process.env.TERRADELVE_TRANSPORT === 'tcp';

export interface Listener {
  endpoint: Endpoint;
  server: Server;
}

/** The sockets of one session, in a folder that only the user can open. */
export class Sockets {
  readonly folder: string;
  private count = 0;

  constructor() {
    const base = usesTcp || Buffer.byteLength(tmpdir()) <= longestTempFolder ? tmpdir() : '/tmp';
    sweep(base);
    this.folder = mkdtempSync(path.join(base, `terradelve-${process.pid}-`));
  }

  async listen(accept: (socket: Socket, endpoint: Endpoint) => void): Promise<Listener> {
    const file = path.join(this.folder, `${++this.count}.sock`);
    const server = createServer({ noDelay: true }).listen(usesTcp ? { host: '127.0.0.1', port: 0 } : { path: file });
    await once(server, 'listening');
    const endpoint: Endpoint = usesTcp
      ? { network: 'tcp', address: `127.0.0.1:${(server.address() as AddressInfo).port}` }
      : { network: 'unix', address: file };
    server.on('connection', (socket) =>
      accept(
        socket.on('error', () => {}),
        endpoint,
      ),
    );
    return { endpoint, server };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Removes the folders of adapters that were killed. */
function sweep(base: string): void {
  for (const name of readdirSync(base)) {
    const pid = /^terradelve-(\d+)-\w{6}$/.exec(name)?.[1];
    if (!pid || isAlive(Number(pid))) continue;
    const folder = path.join(base, name);
    const isOurs = lstatSync(folder, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0);
    if (isOurs) rmSync(folder, { recursive: true, force: true });
  }
}
