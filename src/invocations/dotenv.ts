import { parse } from 'dotenv';
import { runShell } from './shell/run.ts';
import * as t from './text.ts';
import type { Process, Trace } from './trace.ts';

const style: t.Style = {
  write: (parts) =>
    parts.every((part) => typeof part === 'string' && !part.includes("'"))
      ? `'${(parts as string[]).join('')}'`
      : undefined,
};

/**
 * The environment that a `.env` file gives. Its loaders disagree about quotes, so it gets the kindest reading, unless
 * `export` shows that it is written for a shell. A script that sources it reads it as the shell does.
 */
export function runDotenv(trace: Trace, source: t.Text, process: Process): Process {
  const characters = t.flat(source);
  if (!/^\w+=/m.test(characters)) return runShell(trace, { source }, process, 'bash').process;
  const env = new Map(process.env);
  const values = parse(characters);
  for (const match of characters.matchAll(/^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?=(['"`]?))/dgm)) {
    const [whole, name, quote] = match as unknown as [string, string, string];
    const from = match.index + whole.length;
    const value = values[name];
    if (!value || !characters.startsWith(quote + value, from)) continue;
    const written = t.slice(source, from, from + value.length + 2 * quote.length);
    let text = t.slice(source, from + quote.length, from + quote.length + value.length);
    if (quote === '"') text = t.replace(text, /\\(["\\])/g, ([, meaning], matched) => t.respell(matched, meaning!));
    if (quote !== "'")
      text = t.replace(text, /\$(?:\w+|\{.*?\}|\(.*\))/g, ([label], matched) =>
        t.hole(label, t.extent(matched, source[0]!)),
      );
    env.set(name, {
      ...t.word(text, t.extent(written, source[0]!), style),
      name: t.slice(source, ...match.indices![1]!)[0],
    });
  }
  return { ...process, env };
}
