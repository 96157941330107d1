import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { addressPattern } from '../../flow/address.ts';
import { DiagnosticCollector } from './diagnostics.ts';
import type { Collector, Destroy, Diagnostic, Panic, Tolerated } from './events.ts';
import { cleanLine, maxCharacters } from './lines.ts';
import { PanicCollector } from './panics.ts';
import { jsonRecord, quotedLines } from './records.ts';
import { type LineSink, Scanner, type Trigger } from './scanner.ts';
import { ToleratedCollector } from './tolerated.ts';

export interface Listener {
  diagnostic(diagnostic: Diagnostic): void;
  panic(panic: Panic): void;
  tolerated(warning: Tolerated): void;
  destroy(destroy: Destroy): void;
  /** The log has entries of TF_LOG's at WARN level or finer. */
  warnLevel(): void;
}

// Short, and where possible starting with a rare character: the search for each is then one memchr.
const triggers: Trigger[] = [
  ['Error:', 0],
  ['When ', 0],
  ['SDK.', 3],
  // The same warning, in a log whose lines are cut.
  ['WARN]', 0],
  ['panic:', 4],
  ['+0x', 16],
  ['Destroy', 0],
  ['# (b', 1],
];
const destroying = new RegExp(
  String.raw`(${addressPattern})(?:: Destroying\.\.\.(?: [[(](?:id=|ID: )(.*)[\])])?| will be destroyed)`,
  'u',
);

// Terraform's own, as TF_LOG_PROVIDER alone shows no tolerated change.
const coreEntry =
  /[\dZ] \[(?:TRACE|DEBUG|INFO|WARN)\] +(?!provider\b|plugin\b)\w|"@message":"Terraform version|"@message":"OpenTofu version/;

class Reader implements LineSink {
  private readonly tolerated = new ToleratedCollector((event) => this.listener.tolerated(event));
  private readonly collectors: Collector[];

  constructor(private readonly listener: Listener) {
    this.collectors = [
      new DiagnosticCollector((event) => listener.diagnostic(event)),
      this.tolerated,
      new PanicCollector((event) => listener.panic(event)),
    ];
  }

  get busy(): boolean {
    return this.collectors.some((collector) => collector.busy);
  }

  accept(raw: string, number: number): void {
    if (this.tolerated.takesPlainItem(raw)) return;
    const record = jsonRecord(raw);
    // Within an event, an escaped line break belongs to a value.
    const quoted = record || this.busy ? undefined : quotedLines(raw);
    if (!quoted) return this.read(raw, record, number);
    for (const line of quoted) this.read(line, jsonRecord(line), number);
  }

  private read(raw: string, record: ReturnType<typeof jsonRecord>, number: number): void {
    if (record && 'error' in record) return this.listener.diagnostic({ ...record.error, line: number });
    for (const line of record?.lines ?? [raw]) this.dispatch(cleanLine(line), number);
  }

  private dispatch(text: string, number: number): void {
    const line = { text: text.slice(0, maxCharacters), number };
    for (const collector of this.collectors) collector.accept(line);
    const found = text.length < 2000 && text.includes('estroy') ? destroying.exec(text) : null;
    if (found) this.listener.destroy({ resource: found[1]!, id: found[2] });
  }

  finish(): void {
    for (const collector of this.collectors) collector.finish();
  }
}

/** Streams a log to the listener. A chunk may be overwritten once the next is asked for. */
export async function readLog(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  listener: Listener,
): Promise<void> {
  const reader = new Reader(listener);
  const scanner = new Scanner(triggers, reader);
  let utf16: InstanceType<typeof TextDecoder> | undefined;
  let sampled = 0;
  for await (let chunk of chunks) {
    if (sampled === 0 && getBOMEncoding(chunk)?.startsWith('utf-16')) utf16 = new TextDecoder(getBOMEncoding(chunk)!);
    if (utf16) chunk = Buffer.from(utf16.decode(chunk, { stream: true }));
    if (sampled < 1 << 20) {
      const sample = Buffer.from(chunk.subarray(0, 1 << 20)).toString('latin1');
      if (sampled === 0) refuseArchive(sample);
      const hasEntry = coreEntry.test(sample);
      if (hasEntry) listener.warnLevel();
      sampled += hasEntry ? Infinity : sample.length;
    }
    scanner.write(chunk);
  }
  scanner.end();
  reader.finish();
}

function refuseArchive(start: string): void {
  if (start.startsWith('PK\x03\x04')) throw new Error('This is a zip archive or a binary plan, not the text of a log.');
  if (start.startsWith('\x1f\x8b')) throw new Error('This log is compressed. Unpack it, or pipe it through gunzip -c.');
}
