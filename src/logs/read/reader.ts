import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { addressPattern, parseAddress } from '../../flow/address.ts';
import { DiagnosticCollector } from './diagnostics.ts';
import type { Collector, Destroy, Diagnostic, Panic, Tolerated } from './events.ts';
import { cleanLine } from './lines.ts';
import { PanicCollector } from './panics.ts';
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

/** Room for two large documents in one message, or a whole trace pasted on one line. */
const maxCharacters = 100_000;

interface JsonRecord {
  '@level'?: string;
  '@message'?: string;
  '@module'?: string;
  diagnostic?: {
    severity?: string;
    summary?: string;
    detail?: string;
    address?: string;
    range?: { filename?: string };
  };
  // Wrappers that log JSON of their own.
  msg?: string;
  message?: string;
  log?: string;
}

function jsonRecord(text: string): JsonRecord | undefined {
  if (!text.endsWith('}') || !/"(?:@?message|msg|log)":/.test(text)) return undefined;
  try {
    return JSON.parse(text.slice(text.indexOf('{"'))) as JsonRecord;
  } catch {
    return undefined;
  }
}

class Reader implements LineSink {
  private readonly collectors: Collector[];

  constructor(private readonly listener: Listener) {
    this.collectors = [
      new DiagnosticCollector((event) => listener.diagnostic(event)),
      new ToleratedCollector((event) => listener.tolerated(event)),
      new PanicCollector((event) => listener.panic(event)),
    ];
  }

  get busy(): boolean {
    return this.collectors.some((collector) => collector.busy);
  }

  accept(raw: string, number: number): void {
    const text = cleanLine(raw);
    const record = jsonRecord(raw.trimEnd()) ?? jsonRecord(text);
    const message = record?.['@message'] ?? record?.msg ?? record?.message ?? record?.log;
    if (!record || typeof message !== 'string') return this.dispatch(text, number);

    const { diagnostic, '@module': module = '', '@level': level } = record;
    if (diagnostic?.severity === 'error') {
      const whole = cleanLine(`${diagnostic.summary} ${diagnostic.detail}`.replace(/\s+/g, ' '));
      const address =
        typeof diagnostic.address === 'string' && parseAddress(diagnostic.address) ? diagnostic.address : undefined;
      return this.listener.diagnostic({
        line: number,
        text: whole,
        address,
        file: String(diagnostic.range?.filename ?? ''),
      });
    }
    const isEntry = typeof level === 'string' && !String(module).endsWith('.ui');
    const entry = isEntry ? `[${level.toUpperCase()}] ${module && `${module}: `}` : '';
    for (const line of (entry + message.trimEnd()).split('\n')) this.dispatch(cleanLine(line), number);
  }

  private dispatch(text: string, number: number): void {
    const line = { text: text.slice(0, maxCharacters), number };
    for (const collector of this.collectors) collector.accept(line);
    const found = text.length < 2000 && /Destroying\.|be destroyed/.test(text) ? destroying.exec(text) : null;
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
