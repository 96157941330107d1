// Plain JavaScript: on a fresh clone nothing that could run TypeScript is installed yet.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, statSync, unlinkSync } from 'node:fs';
import path from 'node:path';

const npm = (args, options) => execFileSync(process.execPath, [process.env.npm_execpath, ...args], options);
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // `npm install --global GIT_URL` passes its own settings down, and `prepare` would run this script again.
  npm(['ci', '--include=dev', '--global=false', '--prefix=.', '--ignore-scripts'], { stdio: 'inherit' });
}

// For the same reason, npm's inner install links its temporary clone where the package is about to be unpacked.
const isPackingClone = path.basename(process.cwd()).startsWith('git-clone') && !process.env._PACOTE_NO_PREPARE_;
if (isPackingClone && process.env.npm_config_global === 'true') {
  const target = path.join(npm(['root'], { encoding: 'utf8' }).trim(), 'terradelve');
  if (existsSync(target) && realpathSync(target) === realpathSync('.')) {
    unlinkSync(target);
    mkdirSync(target);
  }
}
