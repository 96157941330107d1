import { existsSync, readdirSync, readFileSync, type Dirent } from 'node:fs';
import path from 'node:path';

export interface MainPackage {
  folder: string;
  moduleFolder: string;
  /** The text of its Go files. */
  source: string;
}

const mainFunction = /^func main\(\)/m;
const servingImport =
  /"github\.com\/hashicorp\/(?:go-plugin|terraform(?:-plugin-sdk(?:\/v2)?)?\/plugin|terraform-plugin-[\w/-]+\/(?:providerserver|tf[56]server))"/;
const helperProgram = /^\/\/(?:go:| \+)build (?:ignore|tools|generate)\b/m;

const isMainSource = (text: string): boolean => /^\uFEFF?package main\b/m.test(text) && !helperProgram.test(text);

/** Where `func main` starts in a file that serves a provider itself. */
export function providerMainOffset(text: string): number | undefined {
  return isMainSource(text) && servingImport.test(text) ? mainFunction.exec(text)?.index : undefined;
}

export function moduleFolderOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, 'go.mod'))) return folder;
  return path.dirname(folder) === folder ? undefined : moduleFolderOf(path.dirname(folder));
}

const goModIn = (moduleFolder: string): string => readFileSync(path.join(moduleFolder, 'go.mod'), 'utf8');

export const modulePathIn = (moduleFolder: string): string =>
  /^\s*module\s+"?([^\s"]+)/m.exec(goModIn(moduleFolder))?.[1] ?? '';

export const isProviderModule = (moduleFolder: string): boolean =>
  /github\.com\/hashicorp\/terraform(?:-plugin-(?!docs)| v)/.test(goModIn(moduleFolder));

/** Folders that `go` itself passes over, and other modules. */
export function goSubfolders(folder: string, entries: Dirent[]): string[] {
  return entries
    .filter((entry) => entry.isDirectory() && !/^(?:[._]|(?:vendor|testdata|node_modules)$)/.test(entry.name))
    .map((entry) => path.join(folder, entry.name))
    .filter((subfolder) => !existsSync(path.join(subfolder, 'go.mod')));
}

export const isGoSource = ({ name }: Dirent): boolean => /^[^._].*(?<!_test)\.go$/.test(name);

function mainSourceIn(folder: string, entries: Dirent[]): string | undefined {
  let source = '';
  for (const { name } of entries.filter(isGoSource)) {
    const text = readFileSync(path.join(folder, name), 'utf8');
    if (isMainSource(text)) source += text;
    // One file of another package settles it, which spares reading a large provider whole.
    else if (!helperProgram.test(text)) return undefined;
  }
  return mainFunction.test(source) ? source : undefined;
}

/** The main packages at or below a folder that may be a provider, found without running anything. */
export function findMainPackages(start: string): MainPackage[] {
  const moduleFolder = moduleFolderOf(start);
  if (!moduleFolder) return [];
  const found: MainPackage[] = [];
  const serves = ({ source }: MainPackage): boolean => servingImport.test(source);
  const folders = [start];
  for (const folder of folders) {
    const entries = readdirSync(folder, { withFileTypes: true });
    const source = mainSourceIn(folder, entries);
    if (source) found.push({ folder, moduleFolder, source });
    if (folder === start && found.some(serves)) return found;
    folders.push(...goSubfolders(folder, entries));
  }
  // A main() may leave the serving to another package.
  const named = ({ folder }: MainPackage): boolean => path.basename(folder).startsWith('terraform-provider-');
  const atStart = ({ folder }: MainPackage): boolean => folder === start;
  return [serves, atStart, named].map((test) => found.filter(test)).find((some) => some.length) ?? found;
}

export function mainPackageAt(folder: string): MainPackage {
  const remedy = 'Set "provider" in the launch configuration to';
  if (!existsSync(folder) || folder.endsWith('.go')) {
    throw new Error(`There is no folder ${folder}. ${remedy} the folder of the provider's main package.`);
  }
  const [main, ...others] = findMainPackages(folder);
  if (!main) {
    const cause = moduleFolderOf(folder) ? '' : ', which is not in a Go module';
    throw new Error(`There is no main package in ${folder}${cause}. ${remedy} the folder with the provider's main().`);
  }
  if (others.length) {
    const folders = [main, ...others].map((each) => path.relative(folder, each.folder));
    throw new Error(`${folder} has several main packages. ${remedy} one of them: ${folders.join(', ')}.`);
  }
  return main;
}
