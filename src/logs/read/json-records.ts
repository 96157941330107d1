import { isAddress } from '../../flow/address.ts';
import type { Diagnostic } from './events.ts';
import { cleanLine, maxCharacters } from './lines.ts';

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
