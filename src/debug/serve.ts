import { Adapter } from './dap/adapter.ts';

/** Runs the debug adapter on standard input and output, until the client disconnects or is gone. */
export function serveDap(): void {
  const exit = (): void => void adapter.end().finally(() => process.stdout.write('', () => process.exit()));
  const adapter = new Adapter(exit);
  process.stdin.on('end', exit);
  adapter.on('error', exit); // It reports the errors of both streams, and throws if nobody listens.
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, exit);
  adapter.start(process.stdin, process.stdout);
}
