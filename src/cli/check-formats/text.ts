import picocolors from 'picocolors';
import type { CheckResult } from '../../analysis/check.ts';
import type { Diagnostic } from '../../analysis/diagnostic.ts';
import type { Place } from '../../analysis/positions.ts';
import { printable, reported } from './report.ts';

// picocolors alone would also colour a file that a CI job redirects to.
const { red, yellow, blue, cyan, bold, dim } = picocolors.createColors(
  picocolors.isColorSupported && (process.stdout.isTTY || !!process.env.FORCE_COLOR),
);
const colours = { error: red, warning: yellow, info: blue, hint: cyan };
/** How much of a long line is shown on each side of a finding's start. */
const reach = 80;

export async function render({ diagnostics, checked }: CheckResult): Promise<string> {
  if (!checked && !diagnostics.length) return 'Found no Terraform files to check.\n';
  if (!diagnostics.length) return 'No findings.\n';
  // The library's Unicode tables take a fifth of a short run to load.
  const isAscii = diagnostics.every(({ excerpt: line = '' }) => /^[ -~\t]*$/.test(line));
  const widthOf = isAscii ? (text: string) => text.length : (await import('string-width')).default;
  const entries = diagnostics.map((diagnostic) => {
    const { severity, rule, message, related, fixes } = diagnostic;
    const [headline, ...rest] = message.split('\n').map(printable);
    return [
      `${bold(where(diagnostic))}: ${colours[severity](severity)}: ${headline} ${dim(`[${rule}]`)}`,
      ...rest.map((line) => `  ${line}`),
      ...excerpt(diagnostic, widthOf),
      ...related.map((place) => `  ${dim('see')} ${where(place)}: ${printable(place.message)}`),
      ...fixes.slice(0, 1).map(({ title }) => `  ${dim('fix')} ${printable(title)}`),
    ].join('\n');
  });
  const counts = Object.keys(colours).flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length ? `${length} ${severity}${length > 1 && severity !== 'info' ? 's' : ''}` : [];
  });
  return `${entries.join('\n\n')}\n\n${counts.join(', ')}.\n`;
}

function where(place: Place): string {
  const { file, line, column } = reported(place);
  return `${printable(file)}:${line}:${column}`;
}

function excerpt({ excerpt: line, range, severity }: Diagnostic, widthOf: (text: string) => number): string[] {
  if (!line) return [];
  const { start, end } = range;
  const [from, to] = [Math.max(0, start.character - reach), start.character + reach];
  const before = (from ? '…' : '') + printable(line.slice(from, start.character));
  const after = printable(line.slice(start.character, to));
  const marked = end.line === start.line ? after.slice(0, end.character - start.character) : after;
  const carets = colours[severity]('^'.repeat(widthOf(marked) || 1));
  const number = String(start.line + 1).padStart(5);
  return [
    `${dim(`${number} |`)} ${before}${after}${to < line.length ? '…' : ''}`,
    `${dim(`${' '.repeat(number.length)} |`)} ${' '.repeat(widthOf(before))}${carets}`,
  ];
}
