import { copyFile, rm } from 'node:fs/promises';
import { build, type BuildOptions } from 'esbuild';

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  minify: true,
  loader: { '.go': 'text' },
  logLevel: 'warning',
};

const banner = {
  js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
};

await rm('dist', { recursive: true, force: true });
await Promise.all([
  // Split, so that each command loads only its own code.
  build({
    ...common,
    entryPoints: { cli: 'src/cli/main.ts' },
    format: 'esm',
    splitting: true,
    chunkNames: '[name]-[hash]',
    banner,
  }),
  build({
    ...common,
    entryPoints: { extension: 'src/extension/activate.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
  }),
]);

// @cdktf/hcl2json looks for its WebAssembly one folder above its code.
await build({
  ...common,
  entryPoints: { 'hcl2json/worker': 'src/hcl/hcl2json/worker.js' },
  format: 'esm',
  banner,
  external: ['performance'], // Required only where Node has no such global.
  define: { __dirname: 'import.meta.dirname' },
});
await copyFile('node_modules/@cdktf/hcl2json/main.wasm.gz', 'dist/main.wasm.gz');
