import { setTimeout } from 'node:timers/promises';

/** Polls until `probe` gives something truthy. The limit only turns a hang into a message. */
export async function until<T>(what: string, probe: () => T | Promise<T>, seconds = 120): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await setTimeout(25)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
