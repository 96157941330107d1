import * as fs from 'node:fs';
import path from 'node:path';
import { Analyzer } from '../analysis/analyzer.ts';
import type { Progress } from '../analysis/check.ts';
import { failsCheck } from '../analysis/diagnostic.ts';
import { printable } from './check-formats/report.ts';

const formats = {
  text: () => import('./check-formats/text.ts'),
  json: () => import('./check-formats/json.ts'),
  sarif: () => import('./check-formats/sarif.ts'),
  github: () => import('./check-formats/github.ts'),
};

/** Runs `terradelve check`, and gives its exit status. */
export async function check(paths: string[], format: keyof typeof formats): Promise<number> {
  const progress = showProgress();
  const result = await new Analyzer(fs).check(paths.length ? paths : ['.'], process.cwd(), progress.update);
  progress.clear();
  const { render } = await formats[format]();
  // A reader such as `head` may leave before the end.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write(await render(result));
  for (const failure of result.failures) console.error(`terradelve: ${failure}`);
  return result.failures.length ? 2 : Number(result.diagnostics.some(failsCheck));
}

/** Silent for the first second. Then one line that is rewritten on a terminal, and a line now and then in a log. */
function showProgress(): { update: Progress; clear(): void } {
  let due = Date.now() + 1000;
  let isShown = false;
  const clear = (): void => void (isShown && process.stderr.write('\r\x1b[K'));
  const update: Progress = (done, total, next) => {
    if (Date.now() < due) return;
    const { stderr } = process;
    const line = `Checked ${done} of ${total}: ${printable(path.relative('.', next) || '.')}`;
    clear();
    stderr.write(stderr.isTTY ? line.slice(0, (stderr.columns || 80) - 1) : `${line}\n`);
    isShown = stderr.isTTY;
    due = Date.now() + (stderr.isTTY ? 100 : 5000);
  };
  return { update, clear };
}
