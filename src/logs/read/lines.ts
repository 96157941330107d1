import { stripVTControlCharacters } from 'node:util';

/** Room for two large documents in one message, or a whole trace pasted on one line. */
export const maxCharacters = 100_000;

/** Undoes what terminals, CI systems and web pages add to a line. */
export function cleanLine(raw: string): string {
  // eslint-disable-next-line no-control-regex
  const text = /[^\x09\x20-\x7e]/.test(raw) ? plainCharacters(stripVTControlCharacters(raw)) : raw;
  return text
    .replace(/(?:\^\[|\\(?:e|033|x1b|u001b)|[␛←\uFFFD])?\[\d{1,2}(?:;\d{1,3})*m|##\[\w+\]|::(?:error|debug)::/g, '')
    .trimEnd();
}

const plainCharacters = (text: string): string =>
  text
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace(/…/g, '...')
    .replace(/[\u00A0\u2000-\u200A\u202F\u3000]/g, ' ')
    .replace(/(?![\t\n])[\p{Cc}\p{Cf}]/gu, '');

const timestamp = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-]\d\d:?\d\d| [A-Z]{3,4}\b)?`;
const leadingTimestamp = new RegExp(String.raw`^\s*\[?${timestamp}\]?`);
const logEntry = new RegExp(String.raw`(?:^|${timestamp} +)\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]`);

/** Whether the line starts an entry of TF_LOG's. */
export const isLogEntry = (text: string): boolean => logEntry.test(text);

const shapes = new Map<string, RegExp>();

/**
 * Whatever stands before an event's first line also stands before its others, with other digits. So this strips the
 * prefix of any CI system or wrapper, then Terraform's own box.
 */
export function prefixStripper(prefix: string): (text: string) => string {
  const shape =
    prefix.length > 300
      ? ''
      : prefix
          .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
          .replace(/\d+/g, '\\d+')
          .replace(/\s+/g, '\\s*');
  if (shapes.size > 100) shapes.clear();
  const pattern = shapes.get(shape) ?? new RegExp(`^${shape}`);
  shapes.set(shape, pattern);
  return (text) =>
    text
      .replace(pattern, '')
      .replace(leadingTimestamp, '')
      .replace(/^[^│]*│|^\s*(?:[>|]\s*)+/, '')
      .trim();
}
