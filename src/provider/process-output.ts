import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { parseHandshake, type Handshake } from './handshake.ts';
import { readableLogLine } from './log-line.ts';

export type Print = (text: string, stream: 'stdout' | 'stderr') => void;

const keptLines = 20;

/** Follows a provider's two output streams: the handshake, its logs, and its last words. */
export class ProcessOutput {
  readonly handshake: Promise<Handshake>;
  /** The `panic:` or `fatal error:` line, once one has been printed. */
  crash?: string;
  private readonly recent: string[] = [];

  constructor(stdout: Readable, stderr: Readable, print: Print) {
    const show = (line: string, stream: 'stdout' | 'stderr'): void => {
      if (/^(?:panic|fatal error): /.test(line)) this.crash ??= line;
      if (this.recent.push(line) > keptLines) this.recent.shift();
      print(`${line}\n`, stream);
    };
    this.handshake = new Promise((resolve, reject) => {
      createInterface(stdout).on('line', (line) => {
        try {
          const handshake = parseHandshake(line);
          if (handshake) resolve(handshake);
          else show(line, 'stdout');
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
      });
    });
    this.handshake.catch(() => {}); // A process may be ended before anyone waits for this.
    createInterface(stderr).on('line', (line) => {
      const readable = readableLogLine(line);
      if (readable !== undefined)
        show(readable, /^(?:[\d/: ]{20})?\[(?:TRACE|DEBUG|INFO)\]/.test(readable) ? 'stdout' : 'stderr');
    });
  }

  /** The error for a provider that ended before its handshake. */
  exitedAtStart(how = ''): Error {
    const said = (this.crash ?? this.recent.join('\n')).trim().slice(-1000);
    return new Error(
      `The provider exited at start${how}, before it served anything${said ? `: ${said}\n` : '. '}` +
        'Check what its main() needs, and "args" and "env" in the launch configuration.',
    );
  }
}
