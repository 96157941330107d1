import * as fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { movedBlocks, type Move } from '../refactor/moved-blocks.ts';
import { readPlan } from '../refactor/plan/read.ts';
import { describeCollision, describeUnpaired, reviewPlan } from '../refactor/plan/review.ts';
import { readFailure } from './read-failure.ts';

export interface MovedOptions {
  format: 'text' | 'json';
  write?: boolean;
  config?: string;
}

/** `terradelve moved`. Gives the exit status. */
export async function moved(file: string, options: MovedOptions): Promise<number> {
  const bytes = await (file === '-' ? buffer(process.stdin) : fs.promises.readFile(file).catch(readFailure(file)));
  const review = reviewPlan(readPlan(bytes, file === '-' ? 'The input' : file));
  const { moves, collisions } = review;
  if (options.format === 'json') console.log(JSON.stringify({ moves, collisions }, null, 2));
  else {
    // Comments, so that the whole output can be pasted into a configuration.
    const notes = [
      ...collisions.map((collision) => `Collision: ${describeCollision(collision)}`),
      ...describeUnpaired(review),
    ];
    if (moves.length + collisions.length === 0) notes.unshift('No renames and no name collisions in this plan.');
    process.stdout.write([notes.map((note) => `# ${note}\n`).join(''), movedBlocks(moves)].filter(Boolean).join('\n'));
  }
  if (options.write && moves.length > 0)
    await write(moves, options.config ? [options.config] : ['.', path.dirname(file)]);
  return moves.length + collisions.length > 0 ? 1 : 0;
}

async function write(moves: Move[], folders: string[]): Promise<void> {
  const [{ Files }, { appendMoves, declaresTargets }] = await Promise.all([
    import('../analysis/files.ts'),
    import('../refactor/plan/write.ts'),
  ]);
  const { workspace } = new Files(fs).snapshot();
  const module = folders
    .map((folder) => workspace.module(path.resolve(folder)))
    .find((root) => declaresTargets(root, moves));
  if (!module)
    throw new Error(
      `Nothing was written: ${folders[0]} is not the configuration of this plan. Name its folder with --config.`,
    );
  const { edit, count } = appendMoves(module, moves);
  if (count > 0) fs.appendFileSync(edit.file, edit.text);
  const where = path.relative('.', edit.file);
  console.error(
    count > 0
      ? `Added ${count} moved block${count === 1 ? '' : 's'} to ${where}. Plan again.`
      : 'The configuration has these blocks already. Plan again.',
  );
}
