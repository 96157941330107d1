import type { Collector, Frame, Line, Panic } from './events.ts';
import { isLogEntry, prefixStripper } from './lines.ts';

const start = /(?<![^\s`:|│>\]])(?:panic|fatal error): (?=\S)/;
const goroutine = /\bgoroutine \d+ (?:gp=\S+ m=\S+ (?:mp=\S+ )?)?\[/;
const loggedBy = /\[[A-Z]+\] +(?:(?:provider|plugin)(?:\.|: ))?(terraform[\w.-]*|tofu[\w.-]*)(?:: ?|$)/;
const call =
  /(?:^|\s)(?:created by (\S+)|([\w./%~-]+(?:\.\(\*?[\w[\].]+\))?[\w.[\]·-]*)\(((?:[\s{}?,._]|0x[\da-f]*(?![\da-f]))*)(?:\)|$))/;
const place = /^(.*\.(?:go|s)):(\d+)(?: \+0x[\da-f]*| fp=|$)/;
const maxFrames = 200;
const maxLineLength = 2000;
/** Other programs' lines may come between those of a trace. */
const maxGap = 60;
/** Terraform may log its whole handling of the failure before it has read the rest of the trace. */
const maxForeignEntries = 3000;

interface Open extends Panic {
  /** The name under which TF_LOG prints its lines, if it does. */
  logger?: string;
  strip(text: string): string;
  inStack: boolean;
  /** Terraform itself shows it as a plugin's panic, so it counts even without a trace. */
  isCertain: boolean;
  gap: number;
  foreignEntries: number;
  call?: Pick<Frame, 'function' | 'words'>;
}

/** Collects the message and first goroutine of a Go panic. */
export class PanicCollector implements Collector {
  private open?: Open;
  private announced?: { plugin: string; line: number };

  constructor(private readonly emit: (panic: Panic) => void) {}

  get busy(): boolean {
    return this.open !== undefined;
  }

  accept(line: Line): void {
    const { text, number } = line;
    if (!this.open && !/panic: |fatal error: |goroutine |Stack trace/.test(text)) return;
    const plugin = /Stack trace from the (\S+) plugin/.exec(text)?.[1];
    if (plugin) {
      this.finish();
      this.announced = { plugin, line: number };
    }
    // Pasting can put a whole trace on one line.
    const pieces = text.includes('.go:') && goroutine.test(text) ? unflatten(text) : [text];
    for (const piece of pieces.map((whole) => whole.slice(0, maxLineLength))) {
      if (!this.continues(piece)) this.begin(piece, number);
    }
  }

  private begin(text: string, line: number): void {
    const message = start.exec(text);
    const isAnnounced = this.announced !== undefined && line - this.announced.line < 12;
    const found = message ?? (text.includes('[running') ? goroutine.exec(text) : null);
    if (!found) return;
    const logger = loggedBy.exec(text);
    this.open = {
      line,
      message: message
        ? text
            .slice(found.index)
            .replace(/^panic: | \[recovered.*\]$/g, '')
            .slice(0, 1000)
        : '',
      plugin: logger?.[1] ?? (isAnnounced ? this.announced!.plugin : undefined),
      logger: logger?.[1],
      frames: [],
      strip: prefixStripper(logger ? '' : text.slice(0, found.index).replace(/^(?:```|Stack trace.*)/, '')),
      inStack: !message,
      isCertain: message !== null && (logger ? logger.index + logger[0].length === message.index : isAnnounced),
      gap: 0,
      foreignEntries: 0,
    };
  }

  /** Whether the line belongs to the open panic, or at least does not end it. */
  private continues(text: string): boolean {
    const { open } = this;
    if (!open) return false;
    // A paste may start in the middle of the first line.
    if (!open.inStack && /goroutine|\[signal/.test(text)) open.logger ??= loggedBy.exec(text)?.[1];
    if (!open.inStack && !open.isCertain && start.test(text) && !text.includes(open.message))
      return (this.finish(), false);
    const logger = open.logger ? loggedBy.exec(text) : null;
    const isOwn = open.logger ? logger?.[1] === open.logger || !isLogEntry(text) : !isLogEntry(open.strip(text));
    if (open.logger && !isOwn && !start.test(text) && ++open.foreignEntries < maxForeignEntries) return true;
    const content = isOwn ? open.strip(logger ? text.slice(logger.index + logger[0].length) : text) : '';
    const location = place.exec(content);
    const called = location ? null : call.exec(content);

    if (location && open.call) {
      open.frames.push({
        ...open.call,
        file: location[1]!.replace(/^.*\t|^.*? (?=\/|[A-Z]:\/|\w+\.\w+\/)/, ''),
        line: Number(location[2]),
      });
      open.call = undefined;
      open.gap = 0;
      if (open.frames.length < maxFrames) return true;
    } else if (goroutine.test(content)) {
      if (!open.inStack) open.frames = [];
      if (!open.inStack || open.frames.length === 0) return (open.inStack = true);
    } else if (start.exec(content)?.index === 0) {
      // A recovered panic is printed again, indented.
      if (open.frames.length === 0 && open.message && content.includes(open.message)) return true;
    } else if (called) {
      open.call = { function: called[1] ?? called[2]!, words: called[3]?.slice(0, 200) };
      if (++open.gap < maxGap) return true;
    } else if (!/^Error: /.test(content) && ++open.gap < maxGap) {
      return true;
    }
    this.finish();
    return goroutine.test(content);
  }

  finish(): void {
    const { open } = this;
    this.open = undefined;
    if (!open) return;
    const { line, message, frames, call, plugin = open.logger } = open;
    if (call && frames.length > 0) frames.push({ ...call, file: '', line: 0 });
    // Other Go programs panic in the same pipelines.
    const isOurs =
      plugin !== undefined || frames.some((frame) => /terraform|opentofu/.test(frame.function + frame.file));
    if (open.isCertain || (isOurs && frames.length > 0)) this.emit({ line, message, plugin, frames });
  }
}

const unflatten = (text: string): string[] =>
  text.split(
    / (?=goroutine \d+ \[|\[signal )| (?<=\]: | \+0x[\da-f]{1,8} |\.go:\d{1,7} (?!\+))|(?<=\)) +(?=\S+\.go:\d)/,
  );
