// Makes the .vsix. Given the repository's URL, it points the README's links and pictures there, for the Marketplace.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { projectRoot } from './toolchain.ts';

const { values, positionals } = parseArgs({ options: { out: { type: 'string' } }, allowPositionals: true });
const [repository] = positionals;
const manifest = JSON.parse(readFileSync(path.join(projectRoot, 'package.json'), 'utf8'));

// So that `terradelve-*.vsix` names one file.
for (const name of values.out ? [] : readdirSync(projectRoot))
  if (/^terradelve-.*\.vsix$/.test(name)) rmSync(path.join(projectRoot, name));

// vsce takes the repository from package.json alone, so it packs a copy.
const copy = mkdtempSync(path.join(tmpdir(), 'terradelve-vsix-'));
try {
  for (const file of ['.vscodeignore', ...(await listFiles({ cwd: projectRoot, packageManager: PackageManager.None }))])
    cpSync(path.join(projectRoot, file), path.join(copy, file));
  writeFileSync(path.join(copy, 'package.json'), JSON.stringify({ ...manifest, repository }, null, 2));
  if (!repository) {
    // An extension's page can neither show a relative picture nor follow a relative link.
    const readme = path.join(copy, 'README.md');
    const text = readFileSync(readme, 'utf8').replace(/^!\[.*\n\n/gm, '');
    writeFileSync(readme, text.replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1'));
  }
  await createVSIX({
    cwd: copy,
    packagePath: path.resolve(values.out ?? projectRoot),
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  rmSync(copy, { recursive: true });
}
