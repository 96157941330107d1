import path from 'node:path';

export interface Shell {
  label: string;
  /** Matches the names of the programs that take this syntax. */
  programs: RegExp;
  quote(text: string): string;
  set(name: string, quoted: string): string;
  unset(name: string): string;
  prependPath(quoted: string): string;
  /** The keys that wipe a half-typed line. */
  clearLine?: string;
}

export const shells: Shell[] = [
  {
    label: 'bash, zsh',
    programs: /^(?:ba|z|k|da|a)?sh$/,
    quote: (text) => `'${text.replaceAll("'", "'\\''")}'`,
    set: (name, quoted) => `export ${name}=${quoted}`,
    unset: (name) => `unset ${name}`,
    prependPath: (quoted) => `export PATH=${quoted}":$PATH"`,
    clearLine: '\x05\x15',
  },
  {
    label: 'fish',
    programs: /^fish$/,
    quote: (text) => `'${text.replace(/['\\]/g, '\\$&')}'`,
    set: (name, quoted) => `set -gx ${name} ${quoted}`,
    unset: (name) => `set -e ${name}`,
    prependPath: (quoted) => `set -gx PATH ${quoted} $PATH`,
    clearLine: '\x05\x15',
  },
  {
    label: 'PowerShell',
    programs: /^(?:pwsh|powershell)$/,
    // It takes curly quotes for quotes too.
    quote: (text) => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`,
    set: (name, quoted) => `$env:${name} = ${quoted}`,
    unset: (name) => `$env:${name} = $null`,
    prependPath: (quoted) => `$env:PATH = ${quoted} + [IO.Path]::PathSeparator + $env:PATH`,
  },
];

export function shellOf(program: string): Shell | undefined {
  const name = path
    .basename(program)
    .toLowerCase()
    .replace(/\.exe$/, '');
  return shells.find(({ programs }) => programs.test(name));
}

const isPath = (name: string): boolean => name.toUpperCase() === 'PATH';
/** No shell has a syntax for other names. */
const settableNames = (env: Record<string, string>): string[] =>
  Object.keys(env).filter((name) => /^[a-z_]\w*$/i.test(name) && !isPath(name));

/** Puts the launcher, which leads the PATH of a debug terminal's `env`, in front of the shell's own PATH. */
export function launcherFirst(shell: Shell, env: Record<string, string>): string {
  const folders = Object.entries(env).find(([name]) => isPath(name))?.[1] ?? '';
  return shell.prependPath(shell.quote(folders.split(path.delimiter)[0] ?? ''));
}

/** Lines that make any terminal a debug terminal. */
export function enterScript(shell: Shell, env: Record<string, string>): string {
  return [
    ...settableNames(env).map((name) => shell.set(name, shell.quote(env[name]!))),
    launcherFirst(shell, env),
    '',
  ].join('\n');
}

/** The launcher may stay on PATH: without the variable, it only starts the real program. */
export const leaveScript = (shell: Shell, env: Record<string, string>): string =>
  settableNames(env)
    .map((name) => shell.unset(name))
    .join('; ');

export function commandLine(shell: Shell | undefined, words: string[]): string {
  // PowerShell splits a bare -name=a.b at the dot.
  const isPlain = (word: string): boolean => /^(?:\w[\w./-]*|-[\w-]+(?:=[\w-]+)?)$/.test(word);
  if (words.every(isPlain)) return words.join(' ');
  if (!shell) throw new Error('Terradelve cannot quote this command for your shell. Type it in the debug terminal.');
  return words.map((word) => (isPlain(word) ? word : shell.quote(word))).join(' ');
}
