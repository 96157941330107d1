import path from 'node:path';
import { execa, type ResultPromise } from 'execa';
import which from 'which';
import { packagedExtension } from './toolchain.ts';

export interface CodeServer {
  address: string;
  process: ResultPromise;
}

/** Starts code-server on loopback with the packaged extension. All its state stays in `home`. */
export async function startCodeServer(
  home: string,
  password: string,
  env: NodeJS.ProcessEnv = {},
): Promise<CodeServer> {
  // Relative, because conda's wrapper script splits its arguments at spaces.
  const state = ['--config', 'config.yaml', '--user-data-dir', 'data', '--extensions-dir', 'extensions'];
  // That script takes the first node on PATH, and the extension host does not start on Node 20.
  const PATH = [path.dirname(which.sync('code-server')), env.PATH ?? process.env.PATH].join(path.delimiter);
  // VSCODE_CLI keeps this PATH, where VS Code would otherwise take a login shell's.
  const options = { cwd: home, env: { ...env, PATH, VSCODE_CLI: '1', PASSWORD: password, EXTENSIONS_GALLERY: '{}' } };
  await execa(
    'code-server',
    [...state, '--install-extension', path.relative(home, packagedExtension), '--force'],
    options,
  );

  const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'password', '--disable-telemetry', '--disable-update-check'];
  const server = execa('code-server', [...state, ...flags], { ...options, detached: true, reject: false, all: true });
  const address = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (chunk: Buffer) => {
      const found = /listening on (http:\S+)/.exec(chunk.toString());
      if (found?.[1]) resolve(found[1]);
    });
    void server.then(({ all }) => reject(new Error(`code-server did not start:\n${all}`)));
  });
  return { address, process: server };
}

/** Ends the wrapper script and everything under it. */
export async function stopCodeServer({ process: server }: CodeServer): Promise<void> {
  if (server.pid) process.kill(-server.pid, 'SIGKILL');
  await server;
}
