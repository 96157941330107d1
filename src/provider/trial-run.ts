import { rm } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { runGo, type Env, type Go } from './go/tools.ts';
import { handshakeEnv, type Handshake } from './handshake.ts';
import { ProcessOutput } from './process-output.ts';

export interface Program {
  binary: string;
  args: string[];
  env: Env;
  cwd: string;
}

const patienceSeconds = 60; // Terraform's own

/** A program that cannot be a provider is never run. */
export async function requirePluginServer(go: Go, binary: string, folder: string): Promise<void> {
  if ((await runGo(go, folder, ['version', '-m', binary])).includes('\tgithub.com/hashicorp/go-plugin\t')) return;
  throw new Error(
    `The program in ${folder} is not a Terraform provider: it does not use the plugin SDK or framework. ` +
      `Set "provider" in the launch configuration to the folder with the provider's main().`,
  );
}

/** Starts the provider outside the debugger, never configured, for as long as `use` takes. */
export async function trialRun<T>(
  { binary, args, env, cwd }: Program,
  socketFolder: string,
  signal: AbortSignal,
  use: (handshake: Handshake) => T | Promise<T>,
): Promise<T> {
  const child = execa(binary, args, {
    cwd,
    env: { ...env, ...handshakeEnv(socketFolder) },
    extendEnv: false,
    stdin: 'ignore',
    buffer: false,
    reject: false,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
  });
  let debugMode: () => void;
  const output = new ProcessOutput(child.stdout, child.stderr, (text) => {
    if (text.includes('TF_REATTACH_PROVIDERS=')) debugMode();
  });
  const fail = (message: string): Promise<never> => Promise.reject(new Error(message));
  let handshake: Handshake | undefined;
  try {
    handshake = await Promise.race([
      output.handshake,
      child.then(({ exitCode }) => Promise.reject(output.exitedAtStart(exitCode ? ` with status ${exitCode}` : ''))),
      new Promise<void>((resolve) => (debugMode = resolve)).then(() =>
        fail('The provider started in its own debug mode. Terradelve needs no debug flag: remove it from "args".'),
      ),
      setTimeout(patienceSeconds * 1000, undefined, { ref: false }).then(() =>
        fail(`The program ran for ${patienceSeconds} s without serving a provider. Check that its main() calls Serve.`),
      ),
    ]);
    return await use(handshake);
  } finally {
    child.kill();
    if (handshake?.network === 'unix') await rm(handshake.address, { force: true });
  }
}
