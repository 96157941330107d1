import * as fs from 'node:fs';
import { Files } from '../../src/analysis/files.ts';
import { Evidence } from '../../src/logs/evidence.ts';
import { explain } from '../../src/logs/explain.ts';
import { messageOf } from '../../src/logs/finding.ts';
import { scratch } from '../support/scratch.ts';

export const diskWorkspace = () => new Files(fs).snapshot().workspace;

/** The findings of a log, each with its whole message and with its places as the text that they cover. */
export async function explained(log: string | Buffer, config = scratch(), sources: string[] = []) {
  const evidence = await Evidence.of([Buffer.from(log)]);
  return explain(evidence, { workspace: diskWorkspace(), config, sources }).map((finding) => ({
    ...finding,
    message: messageOf(finding),
    texts: finding.places.map(({ location }) =>
      fs.readFileSync(location.file, 'utf8').slice(location.start, location.end),
    ),
  }));
}

const eachLine = (change: (line: string, index: number) => string) => (log: string) =>
  log.split('\n').map(change).join('\n');
// eslint-disable-next-line no-control-regex
const plain = (log: string) => log.replace(/\x1b\[[\d;]*m/g, '');
const second = (index: number) => String(index % 60).padStart(2, '0');

/** The forms in which people have a log. */
export const disguises: Record<string, (log: string) => string | Buffer> = {
  'as it is': (log) => log,
  'without colours': plain,
  'with CRLF': (log) => log.replaceAll('\n', '\r\n'),
  'with CR': (log) => log.replaceAll('\n', '\r'),
  'in UTF-16': (log) => Buffer.from(`\uFEFF${log}`, 'utf16le'),
  'with the escape character lost': (log) => log.replaceAll('\x1b', ''),
  'from GitHub Actions': eachLine(
    (line, index) => `deploy\tRun apply\t2025-03-01T10:00:${second(index)}.1234567Z ${line}`,
  ),
  'from Jenkins': eachLine((line, index) => `[2025-03-01T10:00:${second(index)}.123Z] ${line}`),
  'from Terragrunt': eachLine((line, index) => `10:00:${second(index)}.123 STDERR [live/app] terraform: ${line}`),
  'from Docker Compose': eachLine((line) => `deploy-1  | ${line}`),
  'from a JSON log driver': eachLine((line) =>
    line.startsWith('{') ? line : JSON.stringify({ log: `${line}\n`, stream: 'stderr' }),
  ),
  'as one field of logfmt': (log) => `level=error msg=${JSON.stringify(plain(log))}\n`,
  'quoted in a mail': (log) => eachLine((line) => `> ${line}`)(plain(log)),
  'double spaced': (log) => log.replaceAll('\n', '\n\n'),
  'with the box in the wrong code page': (log) =>
    log.replaceAll('│', 'Γöé').replaceAll('╷', 'Γò╖').replaceAll('╵', 'Γò╡'),
  'pasted from a web page': (log) =>
    eachLine((line) =>
      line.startsWith('{')
        ? line
        : line
            .replace(/"([^"]*)"/g, '“$1”')
            .replaceAll("'", '’')
            .replaceAll(' - ', ' – ')
            .replace(/^\s+/, '')
            .replaceAll('  ', '\u00A0 '),
    )(plain(log)),
};
