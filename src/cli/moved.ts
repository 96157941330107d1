import * as fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Move } from '../refactor/moved-blocks.ts';
import { readPlan, refuseSize } from '../refactor/plan/read.ts';
import { renderReview } from '../refactor/plan/report.ts';
import { reviewPlan } from '../refactor/plan/review.ts';
import { readFailure } from './read-failure.ts';

export interface MovedOptions {
  format: 'text' | 'json';
  write?: boolean;
  config?: string;
}

/** `terradelve moved`. Gives the exit status. */
export async function moved(file: string, options: MovedOptions): Promise<number> {
  if (file !== '-') refuseSize((await fs.promises.stat(file).catch(readFailure(file))).size, file);
  const bytes = await (file === '-' ? buffer(process.stdin) : fs.promises.readFile(file).catch(readFailure(file)));
  const review = reviewPlan(readPlan(bytes, file === '-' ? 'The input' : file));
  const { moves, collisions, unsure } = review;
  if (options.format === 'json')
    console.log(JSON.stringify({ moves, collisions, ...(unsure.length > 0 && { unsure }) }, null, 2));
  else process.stdout.write(renderReview(review));
  if (options.write && moves.length > 0)
    await write(moves, options.config ? [options.config] : ['.', path.dirname(file)]);
  return moves.length + collisions.length + unsure.length > 0 ? 1 : 0;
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
