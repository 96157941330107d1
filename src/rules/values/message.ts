import { attributeOf } from '../../hcl/tree.ts';
import { unmasked } from '../../invocations/paths.ts';
import { HOLE, shown } from '../../invocations/text.ts';
import type { Location } from '../../module/files.ts';
import { memoize } from '../../module/memoize.ts';
import type { VariableDeclaration } from '../../module/module.ts';
import { formatType } from '../../module/types.ts';
import { textOf, type Value } from '../../module/value.ts';
import type { Severity } from '../finding.ts';
import type { Report } from '../rule.ts';
import { sourceText } from '../source-text.ts';
import type { Arrival } from './arrival.ts';

const MAX_SHOWN = 160;
const SECRET_NAME = /passw(?:or)?d|secret|token|private_?key|api_?key|access_?key|credential/i;

export function brief(text: string): string {
  const line = unmasked(text.slice(0, 20 * MAX_SHOWN))
    .replace(/\s*\n\s*/g, ' ')
    .replaceAll(HOLE, '…');
  return line.length > MAX_SHOWN ? `${line.slice(0, MAX_SHOWN)}…` : line;
}

/** A value in HCL, with at most `limit` elements in each collection. */
export function formatValue(value: Value, limit = 20): string {
  const members = <T>(all: T[], format: (member: T) => string): string =>
    [...all.slice(0, limit).map(format), ...(all.length > limit ? ['…'] : [])].join(', ');
  if ('items' in value) return `[${members(value.items, (item) => formatValue(item, limit))}]`;
  if ('entries' in value) {
    const key = (name: string): string => (/^[a-z_][\w-]*$/i.test(name) ? name : JSON.stringify(name));
    return value.entries.size
      ? `{ ${members([...value.entries], ([name, item]) => `${key(name)} = ${formatValue(item, limit)}`)} }`
      : '{}';
  }
  if (value.kind === 'string')
    return JSON.stringify(value.pieces.map((piece) => (piece.hole ? '…' : piece.text)).join(''));
  return value.kind === 'unknown'
    ? `(${value.type.kind === 'any' ? 'unknown' : formatType(value.type)})`
    : (textOf(value) ?? 'null');
}

export function isSecretVariable({ name, block }: VariableDeclaration): boolean {
  const flag = attributeOf(block, 'sensitive')?.value;
  return (flag?.kind === 'literal' && flag.value === true) || SECRET_NAME.test(name);
}

/** Findings go into build logs, so they never repeat a value that may be a secret. */
export const isSecret = memoize(
  ({ variable, name, text, parsed, workspace, location, isSensitive }: Arrival): boolean => {
    if (isSensitive) return true;
    const written = text ? shown(text) : parsed?.file ? sourceText(workspace, location) : '';
    const hasSecretMember = [...written.matchAll(/([\w-]{1,60})"?\s*[=:]/g)].some(([, key]) => SECRET_NAME.test(key!));
    return (!!variable && isSecretVariable(variable)) || SECRET_NAME.test(name) || hasSecretMember;
  },
);

/** A piece of the value for a headline. */
export const quoted = (arrival: Arrival, text: string): string => (isSecret(arrival) ? '(hidden)' : brief(text));

/** What was written, what Terraform receives and what the variable needs. */
export function account(arrival: Arrival, receives?: string, at = arrival.location): [label: string, text: string][] {
  const { workspace, variable, text, parsed, strays = [] } = arrival;
  const received = text
    ? [text, ...strays.map((stray) => stray.text)].map(shown).join('  ') || '(nothing)'
    : parsed && formatValue(parsed.value);
  const lines: [string, string][] = [
    ['Written', quoted(arrival, sourceText(workspace, at))],
    ['Terraform receives', quoted(arrival, receives ?? received ?? '')],
  ];
  if (variable)
    lines.push([
      `${variable.address} needs`,
      variable.hasType ? brief(formatType(variable.type)) : 'no type is declared',
    ]);
  return lines;
}

interface Details extends Partial<Pick<Report, 'location' | 'fixes'>> {
  severity?: Severity;
  receives?: string;
}

export function report(
  arrival: Arrival,
  headline: string,
  { location = arrival.location, fixes, severity, receives }: Details = {},
): Report {
  const { variable } = arrival;
  const origin = arrival.text?.find((piece) => piece.text && piece.via?.length && !piece.hole)?.site?.location;
  const isSample = arrival.text?.some((piece) => piece.hole);
  return {
    severity: severity ?? (arrival.isPossible || isSample ? 'warning' : 'error'),
    location,
    message: [headline, ...account(arrival, receives, location).map(([label, text]) => `${label}: ${text}`)].join('\n'),
    related: [
      ...(origin ? [{ location: origin, message: 'The value starts here.' }] : []),
      ...(variable
        ? [
            {
              location: { file: variable.file.path, ...variable.block.header },
              message: `${variable.address} is declared here.`,
            },
          ]
        : []),
    ],
    fixes,
    sensitive: isSecret(arrival),
  };
}

/** Where a part of the value is written, as nearly as can be said. */
export const placeOf = ({ parsed, location }: Arrival, { start, end }: { start: number; end: number }): Location =>
  parsed?.file ? { file: parsed.file, start, end } : location;
