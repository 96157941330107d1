import type { Span } from '../hcl/syntax.ts';
import type { Fix } from './finding.ts';

export function wrapIn(name: string, file: string, { start, end }: Span): Fix {
  const edits = [
    { file, start, end: start, text: `${name}(` },
    { file, start: end, end, text: ')' },
  ];
  return { title: `Wrap it in ${name}()`, edits };
}
