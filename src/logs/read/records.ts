import { isAddress } from '../../flow/address.ts';
import type { Diagnostic } from './events.ts';
import { cleanLine, isLogEntry, maxCharacters } from './lines.ts';

type Fields = Record<string, unknown> | null | undefined;

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

function parse(text: string): Fields {
  if (!text.endsWith('}') || !/"(?:@?message|msg|log)":/.test(text)) return undefined;
  try {
    return JSON.parse(text.slice(text.indexOf('{"'))) as Fields;
  } catch {
    return undefined;
  }
}

/** A wrapper's line, such as logfmt's `msg="…"`, that quotes a whole error with its line breaks escaped. */
export function quotedLines(raw: string): string[] | undefined {
  if (!/\\n(?:\\n|│|goroutine |\{\\"@)/.test(raw)) return undefined;
  const start = /(?:^|\s)(?:msg|message|err|error|output|stderr|stdout)[=:] ?"/.exec(raw);
  // A provider's own log lines quote errors that it went on to handle.
  if (!start || isLogEntry(raw.slice(0, start.index))) return undefined;
  const escapes: Record<string, string> = { n: '\n', t: '\t', r: '' };
  // An unescaped quote ends the field.
  return raw
    .slice(start.index + start[0].length)
    .replace(/\\([ntr"\\])|".*/g, (_, letter: string = '') => escapes[letter] ?? letter)
    .split('\n');
}

/** What a line of `-json` output, of a JSON log or of a wrapper's own JSON holds: an error, or lines of plain text. */
export function jsonRecord(raw: string): { error: Omit<Diagnostic, 'line'> } | { lines: string[] } | undefined {
  if (!raw.includes('{')) return undefined;
  const record = parse(raw.trimEnd()) ?? parse(cleanLine(raw));
  const message = record?.['@message'] ?? record?.msg ?? record?.message ?? record?.log;
  if (!record || typeof message !== 'string') return undefined;

  const diagnostic = record.diagnostic as Fields;
  if (diagnostic?.severity === 'error') {
    const whole = `${textOf(diagnostic.summary)} ${textOf(diagnostic.detail)}`.slice(0, maxCharacters);
    const address = textOf(diagnostic.address);
    const file = textOf((diagnostic.range as Fields)?.filename);
    return {
      error: { text: cleanLine(whole.replace(/\s+/g, ' ')), address: isAddress(address) ? address : undefined, file },
    };
  }
  const [level, module] = [textOf(record['@level']), textOf(record['@module'])];
  const entry = level && !module.endsWith('.ui') ? `[${level.toUpperCase()}] ${module && `${module}: `}` : '';
  return { lines: (entry + message.trimEnd()).split('\n') };
}
