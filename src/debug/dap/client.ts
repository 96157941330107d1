import type { DebugProtocol } from '@vscode/debugprotocol';
import type { CustomEvents } from './protocol.ts';

/** The editor, as the rest of the adapter sees it. */
export interface Client {
  send(event: DebugProtocol.Event): void;
  notify<Name extends keyof CustomEvents>(name: Name, body: CustomEvents[Name]): void;
  /** Writes a line in the Debug Console. The editor also shows an important one as a notification. */
  say(line: string, category?: 'console' | 'important'): void;
  print(this: void, text: string, stream: 'stdout' | 'stderr'): void;
}
