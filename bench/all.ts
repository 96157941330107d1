// Every benchmark, each beside its peer. Usage: npm run bench [-- FOLDER…], where the folders hold Terraform code.
import path from 'node:path';
import { execaSync } from 'execa';

const folders = process.argv.slice(2);
for (const [name, args] of Object.entries({
  check: folders,
  keystroke: folders,
  explain: [],
  activation: [],
  features: [],
  memory: [],
  debug: [],
  'debug-features': [],
})) {
  execaSync(process.execPath, ['--import', 'tsx', path.join(import.meta.dirname, `${name}.ts`), ...args], {
    stdio: 'inherit',
  });
}
