import type { DebugProtocol } from '@vscode/debugprotocol';
import type { CompileError } from '../../provider/go/compile-errors.ts';

/** The custom events of the debug adapter, and their bodies. */
export interface CustomEvents {
  /** A shell with `env` added to its environment is a debug terminal. */
  'terradelve/ready': { env: Record<string, string>; cwd: string };
  /** `commands` holds the process ids of the Terraform commands that are running. */
  'terradelve/status': { state: 'building' | 'failed' | 'ready' | 'paused'; commands: number[] };
  'terradelve/built': { errors: CompileError[] };
}

/** The editor, as the rest of the adapter sees it. */
export interface Client {
  send(event: DebugProtocol.Event): void;
  notify<Name extends keyof CustomEvents>(name: Name, body: CustomEvents[Name]): void;
  /** Writes a line in the Debug Console. The editor also shows an important one as a notification. */
  say(line: string, category?: 'console' | 'important'): void;
  print(this: void, text: string, stream: 'stdout' | 'stderr'): void;
}
