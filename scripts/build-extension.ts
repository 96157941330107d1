import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, transform, type BuildOptions } from 'esbuild';

/**
 * Builds the extension in pieces, so that activation compiles only what registers. esbuild splits only ES modules,
 * and VS Code loads only CommonJS, so each piece is converted afterwards.
 */
export async function buildExtension(common: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    ...common,
    entryPoints: { extension: 'src/extension/activate.ts' },
    chunkNames: 'extension/[name]-[hash]',
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
    format: 'esm',
    splitting: true,
    supported: {},
    write: false,
  });
  for (const file of outputFiles) {
    const { code } = await transform(file.text, {
      format: 'cjs',
      platform: 'node',
      supported: { 'dynamic-import': false },
      minify: true,
    });
    await mkdir(path.dirname(file.path), { recursive: true });
    await writeFile(file.path, code);
  }
}
