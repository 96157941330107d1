import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import which from 'which';
import { parse } from 'yaml';
import manifest from '../package.json' with { type: 'json' };

export const projectRoot = path.resolve(import.meta.dirname, '..');
/** What `npm run package` makes. */
export const packagedExtension = path.join(projectRoot, `terradelve-${manifest.version}.vsix`);

const programOfPackage: Record<string, string> = { delve: 'dlv', opentofu: 'tofu', powershell: 'pwsh' };

function programOf(spec: string): string {
  const name = spec.replace(/=.*/, '');
  return programOfPackage[name] ?? name;
}

const onPath = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

/** Puts these programs on this process's PATH, installing the missing ones as environment.yml describes. */
export function requirePrograms(...programs: string[]): void {
  const prefix = path.join(projectRoot, '.tools', 'conda');
  // Groovy's own script comes first, because conda's wrapper works only in an activated environment.
  const folders = ['libexec/groovy/bin', 'bin', 'Library/bin', 'Scripts'].map((folder) => path.join(prefix, folder));
  // Last, so that the user's own programs win.
  if (!process.env.PATH?.includes(prefix)) process.env.PATH = [process.env.PATH, ...folders].join(path.delimiter);

  const missing = programs.filter((program) => !onPath(program));
  if (missing.length === 0) return;
  const installer = ['micromamba', 'mamba', 'conda'].find(onPath);
  if (!installer) {
    console.error(
      `Not on PATH: ${missing.join(', ')}. Install them, or install micromamba ` +
        '(https://mamba.readthedocs.io) and this command will fetch them into .tools/.',
    );
    process.exit(2);
  }
  const { channels, dependencies } = parse(readFileSync(path.join(projectRoot, 'environment.yml'), 'utf8')) as {
    channels: string[];
    dependencies: string[];
  };
  console.error(`Installing ${missing.join(', ')} into .tools/ with ${installer}…`);
  execaSync(
    installer,
    [
      existsSync(path.join(prefix, 'conda-meta')) ? 'install' : 'create',
      ...['--yes', '--quiet', '--prefix', prefix, '--override-channels'],
      ...channels.flatMap((channel) => ['--channel', channel]),
      ...dependencies.filter((spec) => missing.includes(programOf(spec))),
    ],
    { stdout: process.stderr, stderr: 'inherit' },
  );
}
