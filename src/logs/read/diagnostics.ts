import { addressPattern } from '../../flow/address.ts';
import type { Collector, Diagnostic, Line } from './events.ts';
import { isLogEntry, maxCharacters, prefixStripper } from './lines.ts';

const header = /\bError: (?=\S)/;
// People often paste only the detail.
const detailStart = /When (?:expanding the plan for|applying changes to)/;
const nextThing =
  /^(?:Warning: |Stack trace from |panic: |\S+: (?:Still |Creat|Destr|Modif|Refresh|Read)\w*(?:\.\.\.| complete| \w+ing))/;
const withAddress = new RegExp(String.raw`(?:^| )with (${addressPattern}), (?=on |The |$)`, 'u');
const maxLines = 80;

/** Collects `Error:` blocks, boxed or not. */
export class DiagnosticCollector implements Collector {
  private open?: { line: number; parts: string[]; seen: number; isLogged: boolean; strip(text: string): string };

  constructor(private readonly emit: (diagnostic: Diagnostic) => void) {}

  get busy(): boolean {
    return this.open !== undefined;
  }

  accept({ text, number }: Line): void {
    const { open } = this;
    if (!open && !text.includes('Error: ') && !text.includes('When ')) return;
    const isLogged = isLogEntry(text);
    if (open && ++open.seen > maxLines) this.finish();
    else if (open && (open.isLogged || !isLogged)) {
      const content = open.strip(text);
      const startsAnother =
        content.startsWith('Error: ') ||
        (detailStart.test(content) && open.parts.some((part) => detailStart.test(part)));
      if (!startsAnother && !/[╵╷]/.test(text) && !nextThing.test(content)) return void open.parts.push(content);
      this.finish();
    }
    const start = header.exec(text) ?? detailStart.exec(text);
    // A provider's own log lines quote errors that it went on to handle.
    if (!start || (isLogged && !/│|Provider produced|When /.test(text))) return;
    this.finish();
    const strip = prefixStripper(text.slice(0, start.index));
    this.open = { line: number, parts: [text.slice(start.index).replace(/^Error: /, '')], seen: 0, isLogged, strip };
  }

  finish(): void {
    if (!this.open) return;
    const text = this.open.parts
      .filter(Boolean)
      .join(' ')
      .slice(0, maxCharacters)
      .replaceAll('│', '')
      .replace(/ {2,}/g, ' ');
    const [, file, type, name] =
      / on (<[^<>]+>|\S+) line \d+(?:, in resource "([a-z]\w*_\w+)" "([A-Za-z_][\w-]*)")?/.exec(text) ?? [];
    const address = withAddress.exec(text)?.[1];
    this.emit({ line: this.open.line, text, address, block: type && `${type}.${name}`, file });
    this.open = undefined;
  }
}
