// Plain JavaScript: on a fresh clone nothing that could run TypeScript is installed yet.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // `npm install --global GIT_URL` passes its own settings down, and `prepare` would run this script again.
  const flags = ['--include=dev', '--global=false', '--prefix=.', '--ignore-scripts'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: 'inherit' });
}
