/** A shell pattern as the source of a regular expression. A backslash makes the next character plain. */
export function patternSource(pattern: string, lazy = false): string {
  return pattern.replace(
    /\\([^])|\[([!^]?)(\]?[^\]]*)\]|\*+|[^]/g,
    (match, plain?: string, not?: string, set?: string) => {
      if (match[0] === '*') return lazy ? '[^]*?' : '[^]*';
      if (match === '?') return '[^]';
      if (set) return `[${not ? '^' : ''}${set.replace(/\\?([^])/g, (_, c: string) => (c === '-' ? c : escaped(c)))}]`;
      return escaped(plain ?? match);
    },
  );
}

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Whether a pattern is one that `patternSource` reads rightly, and that matches this text in little time. */
export const isSimplePattern = (pattern: string, text: string): boolean =>
  !/\[:|[?*+@!]\(|\[[^\]]*-/.test(pattern.replace(/\\[^]|a-z|A-Z|0-9/g, '')) &&
  pattern.split('*').length < 4 &&
  text.length ** pattern.split('*').length < 1e8;
