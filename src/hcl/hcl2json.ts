import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';

/**
 * HashiCorp's own parser. It runs in a worker, since it takes over 100 ms to load, never gives memory back,
 * and does not survive very deep nesting.
 */
type Reply = { json: string } | { error: string };

/** In characters. It needs hundreds of bytes for each, and cannot outgrow WebAssembly's 4 GB. */
const maxLength = 1_000_000;

const idleMilliseconds = 30_000;
let worker: Worker | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

function stop(): void {
  void worker?.terminate();
  worker = undefined;
}

async function exchange(text: string, wantJson: boolean): Promise<Reply> {
  clearTimeout(idleTimer);
  worker ??= new Worker(path.join(import.meta.dirname, 'hcl2json', 'worker.js'), { execArgv: [] });
  worker.ref();
  worker.postMessage({ text, wantJson });
  try {
    const [reply] = (await once(worker, 'message')) as [Reply];
    worker.unref();
    idleTimer = setTimeout(stop, idleMilliseconds).unref();
    return reply;
  } catch (error) {
    stop();
    if (error instanceof RangeError) return { error: 'It is nested too deeply.' };
    throw error;
  }
}

function ask(text: string, wantJson: boolean): Promise<Reply> {
  const reply = queue.then(() => exchange(text, wantJson));
  queue = reply.catch(() => undefined);
  return reply;
}

const parseError = /^parse config: \[input:(\d+),\S+ (.*?)(?: input:\d+,\S+ [A-Z].*)?\]$/s;

/** False also for a text that is too long to ask about. */
export async function isValidHcl(text: string): Promise<boolean> {
  if (text.length > maxLength) return false;
  const reply = await ask(text, false);
  // The other errors come from the conversion, after a good parse.
  return 'json' in reply || reply.error.startsWith('convert');
}

/** Indented JSON. Throws an error that says what is wrong with the text. */
export async function hclToJson(text: string): Promise<string> {
  if (text.length > maxLength) throw new Error('It has more than a million characters: select a part of it.');
  const reply = await ask(text.endsWith('\n') ? text : `${text}\n`, true);
  if ('json' in reply) return `${reply.json}\n`;
  throw new Error(reply.error.replace(parseError, 'Line $1: $2'));
}
