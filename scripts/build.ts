import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions } from 'esbuild';
import type { Bundles } from '../src/cli/bundles.ts';
import { buildExtension } from './build-extension.ts';
import { notices } from './notices.ts';
import { plainSpreads } from './plain-spreads.ts';

const licences = notices('dist/THIRD-PARTY-NOTICES.txt');

// CommonJS, since Node starts it sooner and V8 can cache its bytecode.
const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname' },
  outdir: 'dist',
  minify: true,
  loader: { '.go': 'text' },
  plugins: [licences],
  logLevel: 'warning',
};

const commands: Record<keyof Bundles, string> = {
  check: 'src/cli/check.ts',
  explain: 'src/cli/explain.ts',
  moved: 'src/cli/moved.ts',
  dap: 'src/debug/serve.ts',
  lsp: 'src/server/server.ts',
};

await rm('dist', { recursive: true, force: true });
await mkdir('dist');
await Promise.all([
  build({
    ...common,
    entryPoints: { cli: 'src/cli/main.ts', ...commands, 'hcl2json/worker': 'src/hcl/hcl2json/worker.js' },
    plugins: [licences, plainSpreads],
    external: ['performance'], // @cdktf/hcl2json requires it only where Node has no such global.
  }),
  buildExtension(common),
]);
await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
// @cdktf/hcl2json looks for its WebAssembly one folder above its code.
await copyFile('node_modules/@cdktf/hcl2json/main.wasm.gz', 'dist/main.wasm.gz');
