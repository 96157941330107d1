import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { goSubfolders, isGoSource } from './main-package.ts';

export interface GoPlace {
  file: string;
  /** From 0. */
  line: number;
}

interface Mention extends GoPlace {
  /** 0 is the implementation itself, 1 a table that leads to it, 2 any other use of the name. */
  distance: number;
  mode: string;
  isWhole: boolean;
  /** The function that a table names. */
  callee?: string;
}

async function* goFiles(folder: string): AsyncGenerator<{ file: string; text: string }> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter(isGoSource).map(({ name }) => path.join(folder, name));
  yield* await Promise.all(files.map(async (file) => ({ file, text: await readFile(file, 'utf8') })));
  for (const subfolder of goSubfolders(folder, entries)) yield* goFiles(subfolder);
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length - 1;

/** Whether the code around a mention is about a resource, a data source or an ephemeral resource. */
function modeAt(text: string, start: number, line: string): string {
  const before = text.slice(0, start);
  const enclosing =
    [...before.matchAll(/^func .*|\b(?:DataSources|Resources)Map\b|\b(?:dataSources|resources)\s*:?=.*/gim)].at(
      -1,
    )?.[0] ?? '';
  const clue =
    [line.replace(/"[^"]*"/g, ''), enclosing].find((each) => /data_?source|resource|ephemeral/i.test(each)) ?? '';
  return /data_?source/i.test(clue) ? 'data' : /ephemeral/i.test(clue) ? 'ephemeral' : 'resource';
}

/** Finds, in a provider's source and without building it, the code that implements a type. */
export async function findImplementation(moduleFolder: string, typeName: string, mode: string): Promise<GoPlace[]> {
  const suffix = typeName.slice(typeName.indexOf('_'));
  const pattern = new RegExp(`^.*(?:"${typeName}"|(?:\\+\\s*"|"%s)${suffix}").*$`, 'gm');
  const prefix = typeName.slice(0, -suffix.length);
  const mentions: Mention[] = [];
  // A framework resource names only the part after the provider's name.
  let ownsPrefix = path.basename(moduleFolder).endsWith(`-${prefix}`);
  for await (const { file, text } of goFiles(moduleFolder)) {
    ownsPrefix ||= new RegExp(`(?:Name\\s*[=:]\\s*"|/)${prefix}"`).test(text);
    if (!text.includes(`${suffix}"`)) continue;
    for (const { 0: line, index } of text.matchAll(pattern)) {
      const callee = /":\s*(?:\w+\.)?(\w+)\(/.exec(line)?.[1];
      const distance = /TypeName\b.*=|^\/\/ @\w+\(/.test(line) ? 0 : callee ? 1 : 2;
      if (distance === 0 || line.includes(typeName))
        mentions.push({
          file,
          line: lineAt(text, index),
          distance,
          callee,
          mode: modeAt(text, index, line),
          isWhole: line.includes(typeName),
        });
    }
  }
  const fitting = mentions.filter((mention) => mention.mode === mode && (mention.isWhole || ownsPrefix));
  const nearest = Math.min(...fitting.map(({ distance }) => distance));
  const best = fitting.filter(({ distance }) => distance === nearest);
  const definitions = best[0]?.callee ? await definitionsOf(moduleFolder, best[0].callee) : [];
  return (definitions.length ? definitions : best).map(({ file, line }) => ({ file, line }));
}

async function definitionsOf(moduleFolder: string, name: string): Promise<GoPlace[]> {
  const places: GoPlace[] = [];
  for await (const { file, text } of goFiles(moduleFolder)) {
    const at = text.indexOf(`\nfunc ${name}(`);
    if (at >= 0) places.push({ file, line: lineAt(text, at + 1) });
  }
  return places;
}
