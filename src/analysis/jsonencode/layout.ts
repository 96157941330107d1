/** HCL text, laid out as `terraform fmt` would. */

const isLong = (text: string): boolean => text.length > 72 || text.includes('\n');
const indented = (text: string): string => `  ${text.replaceAll('\n', '\n  ')}`;

export function list(open: string, items: string[], close: string): string {
  const inline = `${open}${items.join(', ')}${close}`;
  return isLong(inline) ? `${open}\n${items.map((item) => `${indented(item)},\n`).join('')}${close}` : inline;
}

export function object(members: [key: string, value: string][]): string {
  if (!members.length) return '{}';
  // The equals signs of neighbouring one-line members line up.
  const runs: (typeof members)[] = [[]];
  for (const member of members) {
    if (member[1].includes('\n')) runs.push([member], []);
    else runs.at(-1)!.push(member);
  }
  const lines = runs.flatMap((run) => {
    const width = run.reduce((widest, [key]) => Math.max(widest, key.length), 0);
    return run.map(([key, value]) => indented(`${key.padEnd(width)} = ${value}`));
  });
  return `{\n${lines.join('\n')}\n}`;
}

/** Text for a quoted string. `beforeSequence` says that `${` or `%{` may come next. */
export function escaped(text: string, beforeSequence: boolean): string {
  const unicode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const named: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' };
  return (
    text
      .replace(/["\\\p{Cc}]/gu, (character) => named[character] ?? unicode(character))
      // A mark that touches an opener would turn it into an escape.
      .replace(beforeSequence ? /[$%](?=[$%]+\{|[$%]*$)/g : /[$%](?=[$%]+\{)/g, unicode)
      .replace(/([$%])\{/g, '$1$1{')
  );
}
