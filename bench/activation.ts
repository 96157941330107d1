// The extension's activation time, as real VS Code reports it. Usage: npm run package && npx tsx bench/activation.ts
import path from 'node:path';
import { projectRoot, requirePrograms } from '../scripts/toolchain.ts';
import { VsCode } from '../test/support/vscode.ts';
import { percentile } from './measure.ts';

requirePrograms('code-server');
const samples: number[] = [];
for (let run = 0; run < 5; run++) {
  const editor = await VsCode.open(path.join(projectRoot, 'examples'));
  try {
    await editor.command('Terradelve: Forget Chosen Provider and Configuration');
    await editor.command('Developer: Show Running Extensions');
    const pattern = /Terradelve[^]*?Activation: (\d+)ms/;
    samples.push(Number(pattern.exec(await editor.waitForText('.editor-instance', pattern))?.[1]));
  } finally {
    await editor.close();
  }
}
console.log(`Activation: ${percentile(samples, 50)} ms (${samples.join(', ')})`);
