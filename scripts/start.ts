import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { startCodeServer, stopCodeServer } from './code-server.ts';
import { projectRoot, requirePrograms } from './toolchain.ts';

const examples = path.join(projectRoot, 'examples');
const desktop = which.sync('code', { nothrow: true });
requirePrograms('go', 'dlv', 'terraform', 'tofu', ...(desktop ? [] : ['code-server']));
await execa('npm', ['run', '--silent', desktop ? 'build' : 'package'], { stderr: 'inherit' });

if (desktop) {
  await execa(desktop, ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, examples], { stdio: 'inherit' });
} else {
  const home = path.join(projectRoot, '.tools', 'code-server');
  mkdirSync(home, { recursive: true });
  const password = randomBytes(12).toString('base64url');
  const server = await startCodeServer(home, password);
  console.log(
    `Open     ${server.address}?folder=${encodeURIComponent(examples)}\nPassword ${password}\nCtrl-C stops it.`,
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void stopCodeServer(server));
}
