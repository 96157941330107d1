import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { projectRoot } from '../../scripts/toolchain.ts';
import { scratch } from './scratch.ts';

// Debug builds go to a scratch cache. Go's own cache stays where it is.
process.env.GOCACHE = execaSync('go', ['env', 'GOCACHE']).stdout;
process.env.XDG_CACHE_HOME = scratch();

export const sdkProvider = path.join(projectRoot, 'examples', 'sdk-provider');
export const frameworkProvider = path.join(projectRoot, 'examples', 'framework-provider');
export const probeProvider = path.join(projectRoot, 'test', 'debug', 'fixtures', 'probe');

const sources = { dash: 'example.com/terradelve/dash', notes: 'example.com/terradelve/notes', probe: 'acme/probe' };

export const requires = (name: keyof typeof sources, source: string = sources[name]) =>
  `terraform {\n  required_providers {\n    ${name} = { source = "${source}" }\n  }\n}\n`;

/** A folder whose main.tf is `text`. */
export const configuration = (name: keyof typeof sources, text: string, files: Record<string, string> = {}) =>
  scratch({ 'versions.tf': requires(name), 'main.tf': text, ...files });

export function copyOf(folder: string, name = path.basename(folder)) {
  const copy = path.join(scratch(), name);
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export function edit(file: string, from: string, to: string) {
  const text = readFileSync(file, 'utf8');
  if (!text.includes(from)) throw new Error(`No "${from}" in ${file}`);
  writeFileSync(file, text.replace(from, to));
}

export function lineOf(file: string, text: string) {
  const line =
    readFileSync(file, 'utf8')
      .split('\n')
      .findIndex((each) => each.includes(text)) + 1;
  if (!line) throw new Error(`No "${text}" in ${file}`);
  return line;
}
