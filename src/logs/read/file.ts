import { open } from 'node:fs/promises';

/** A file's bytes through one buffer, which spares a large log the cost of fresh memory for each chunk. */
export async function* fileChunks(file: string): AsyncGenerator<Uint8Array> {
  const handle = await open(file);
  try {
    const buffer = Buffer.allocUnsafe(2 << 20);
    for (let size; (size = (await handle.read(buffer)).bytesRead) > 0;) yield buffer.subarray(0, size);
  } finally {
    await handle.close();
  }
}
