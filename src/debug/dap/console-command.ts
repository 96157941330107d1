import { execa } from 'execa';
import type { Print } from '../../provider/process-output.ts';
import type { Terminal } from '../session/provider-session.ts';

/** Runs `command` for a client that has no terminal. With no input, `apply` stops at its question. */
export function runInConsole({ program, ready }: Terminal, command: string[], print: Print): void {
  const child = execa(program, command, { ...ready, stdin: 'ignore', buffer: false, reject: false, cleanup: false });
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => print(text, stream));
  }
}
