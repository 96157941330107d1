import type { Part } from '../text.ts';

/** A shell word with this content. `escape` writes shell source in the language around it. */
export function quoteWord(parts: Part[], escape: (source: string) => string): string {
  const expands = parts.some((part) => typeof part !== 'string' && part.by === 'shell');
  let open = '';
  let source = '';
  const enter = (quote: string): void => {
    if (quote !== open) source += escape(open + quote);
    open = quote;
  };
  for (const [index, part] of parts.entries()) {
    if (typeof part !== 'string') {
      enter(part.by === 'shell' ? '"' : "'");
      source += part.source;
      continue;
    }
    const [, option = '', text = ''] = (index === 0 ? /^(--?var=)?([^]*)/.exec(part) : undefined) ?? ['', '', part];
    source += option;
    if (!text) continue;
    enter(expands && (open !== "'" || index === 0) ? '"' : "'");
    source += escape(open === '"' ? text.replace(/["$`\\]/g, '\\$&') : text.replaceAll("'", "'\\''"));
  }
  enter('');
  return source;
}
