import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

/** A file's bytes through one buffer that fits the processor's cache. A stream takes twice as long on a large log. */
export async function* fileChunks(file: string): AsyncGenerator<Uint8Array> {
  const handle = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(1 << 18);
    for (let count = 1, size; (size = readSync(handle, buffer)) > 0; count++) {
      yield buffer.subarray(0, size);
      // The editor's other work gets its turn.
      if (count % 64 === 0) await setImmediate();
    }
  } finally {
    closeSync(handle);
  }
}
