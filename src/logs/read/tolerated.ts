import { addressPattern } from '../../flow/address.ts';
import type { Collector, Line, Tolerated } from './events.ts';
import { isLogEntry, maxCharacters, prefixStripper } from './lines.ts';

const start = /(?:\[WARN\] +)?Provider (?:"|\S+ produced an)/;
const head = new RegExp(
  String.raw`produced an (invalid plan|unexpected new value) for (${addressPattern})(?: \(\w+\))?( during refresh)?, but\b`,
  'u',
);
const bullet = /(?:^|\s)[-*•]\s+(?=\.[\w-]|Root |planned |was )|^(?=\.[\w-]+\S*: )/;
const listHeading = '    The following problems may be the cause of any confusing errors from downstream operations:';
const plainItem = /^ +- \.[\x20-\x7e]*\r?$/;

/** Collects "we are tolerating it because it is using the legacy plugin SDK", with its list of problems. */
export class ToleratedCollector implements Collector {
  private open?: { line: number; text: string; seen: number; event?: Tolerated; strip(text: string): string };

  constructor(private readonly emit: (event: Tolerated) => void) {}

  get busy(): boolean {
    return this.open !== undefined;
  }

  /** Takes a line of the list as Terraform itself writes it, which most lines of a log at WARN level are, at little cost. */
  takesPlainItem(raw: string): boolean {
    if (!this.open?.event || raw.length > maxCharacters) return false;
    if (!plainItem.test(raw)) return raw === listHeading;
    this.open.event.problems.push(raw.slice(raw.indexOf('.')).trimEnd());
    return true;
  }

  accept({ text, number }: Line): void {
    const begins = start.exec(text);
    if (begins && !(this.open?.event && bullet.test(text.slice(0, begins.index)))) {
      this.finish();
      const before = text.slice(0, Math.min(begins.index, 400));
      // Only an entry's first line has TF_LOG's own timestamp.
      const strip = prefixStripper(begins[0].startsWith('[') ? before.replace(/(?:\d{4}\/\S+ )?\S+ *$/, '') : before);
      this.open = { line: number, text: '', seen: 0, strip };
    }
    const { open } = this;
    if (!open) return;
    const content = open.line === number && open.seen === 0 ? text : open.strip(text);
    if (content === '') return ++open.seen > 200 ? this.finish() : undefined;

    if (!open.event) {
      const found = head.exec((open.text += ` ${content}`));
      if (!found) return ++open.seen > 4 ? this.finish() : undefined;
      const phase = found[1] === 'invalid plan' ? 'plan' : found[3] ? 'refresh' : 'apply';
      open.event = { line: open.line, resource: found[2]!, phase, problems: [] };
      open.seen = 1;
      // Pasting can put the whole entry on one line.
      open.event.problems.push(...open.text.slice(found.index).split(bullet).slice(1));
      return;
    }
    const item = bullet.exec(content);
    if (item) open.event.problems.push(content.slice(item.index + item[0].length));
    else if (isLogEntry(content) || open.event.problems.length > 0 || ++open.seen > 6) this.finish();
  }

  finish(): void {
    if (this.open?.event) this.emit(this.open.event);
    this.open = undefined;
  }
}
