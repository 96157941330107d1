// The extension's activation time, as real VS Code reports it. Usage: npm run package && npx tsx bench/activation.ts
import { setTimeout } from 'node:timers/promises';
import { requirePrograms } from '../scripts/toolchain.ts';
import { scratch } from '../test/support/scratch.ts';
import { VsCode } from '../test/support/vscode.ts';
import { percentile } from './measure.ts';

/** A Terraform file in the folder activates it while the window starts. Otherwise the command does. */
async function activation(file: string): Promise<number> {
  const editor = await VsCode.open(scratch({ [file]: '' }));
  try {
    await setTimeout(6000);
    await editor.command('Terradelve: Forget Chosen Provider and Configuration');
    await setTimeout(1000);
    await editor.page.setViewportSize({ width: 1400, height: 2000 }); // The list shows the slowest first.
    await editor.command('Developer: Show Running Extensions');
    const pattern = /Terradelve[^]*?Activation: (\d+)ms/;
    return Number(pattern.exec(await editor.waitForText('.editor-instance', pattern))?.[1]);
  } finally {
    await editor.close();
  }
}

requirePrograms('code-server');
for (const [when, file] of Object.entries({ 'in an idle window': 'notes.md', 'while the window starts': 'main.tf' })) {
  const samples: number[] = [];
  for (let run = 0; run < 3; run++) samples.push(await activation(file));
  console.log(`Activation ${when}: ${percentile(samples, 50)} ms (${samples.join(', ')})`);
}
