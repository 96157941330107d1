export interface Move {
  from: string;
  to: string;
}

export const movedBlocks = (moves: Move[]): string =>
  moves.map(({ from, to }) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`).join('\n');

/** What to add at the end of a file to give it these blocks, in the file's own line endings. */
export function appendedBlocks(text: string, moves: Move[]): string {
  const gap = text.trim() === '' || /\n\r?\n$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return (gap + movedBlocks(moves)).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
}
