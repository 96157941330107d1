/** Go splits GOFLAGS and the value of -ldflags at spaces, except inside quotes that open a field. */
const fields = (text: string): string[] => text.match(/'[^']*'|"[^"]*"|\S+/g) ?? [];

/** Separates the last -ldflags, which is the one that counts, from the other flags. */
function takeLinkerFlags(flags: string[]): { linker?: string; others: string[] } {
  let linker: string | undefined;
  const others: string[] = [];
  for (const queue = [...flags]; queue.length;) {
    const flag = queue.shift()!;
    const match = /^--?ldflags(?:=(.*))?$/s.exec(flag);
    if (match) linker = match[1] ?? queue.shift();
    else others.push(flag);
  }
  return { linker, others };
}

/** The user's flags, and ours for a binary that Delve can read. `unoptimized` lists package patterns. */
export function debugBuildFlags(userFlags: string[], goflags: string, unoptimized: string[]): string[] {
  const { linker, others } = takeLinkerFlags(userFlags);
  const inherited = takeLinkerFlags(fields(goflags).map((flag) => flag.replace(/^(['"])(.*)\1$/, '$2'))).linker;
  const keepsSymbols = (flag: string): boolean => !/^--?[sw](?:=|$)/.test(flag);
  const kept = fields((linker ?? inherited ?? '').replace(/^[^-\s][^=]*=/, '')).filter(keepsSymbols);
  return [
    // Stamping runs git, and relinks after every commit.
    '-buildvcs=false',
    ...others,
    '-trimpath=false',
    ...[...new Set(unoptimized)].map((pattern) => `-gcflags=${pattern}=-N -l`),
    // Delve starts about twice as fast on DWARF that it need not inflate.
    `-ldflags=${[...kept, '-compressdwarf=false'].join(' ')}`,
  ];
}
