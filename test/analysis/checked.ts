import * as fs from 'node:fs';
import path from 'node:path';
import { Analyzer } from '../../src/analysis/analyzer.ts';

export const broken = 'locals { a = jsondecode("[\\"a\\",]") }\n';
export const renders = (template) => `locals { r = jsondecode(templatefile("\${path.module}/${template}", {})) }\n`;

export async function diagnosticsIn(root: string, targets = ['.']) {
  return (await new Analyzer(fs).check(targets, root)).diagnostics;
}

/** Each finding as `file:line`. */
export async function checked(root: string, targets?: string[]) {
  const diagnostics = await diagnosticsIn(root, targets);
  return diagnostics.map(({ file, range }) => `${path.relative(root, file)}:${range.start.line + 1}`);
}
