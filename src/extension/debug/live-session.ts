import type * as vscode from 'vscode';
import type { CustomEvents } from '../../debug/dap/protocol.ts';
import type { Configuration } from './entries.ts';
import { DebugTerminal } from './terminal.ts';

export type Status = CustomEvents['terradelve/status'];

/** The editor's side of one debug session. */
export class LiveSession {
  status: Status = { state: 'building', commands: [] };
  ready?: CustomEvents['terradelve/ready'];
  /** True once Terraform may be run; false if the session ends first. */
  readonly started: Promise<boolean>;
  private settle!: (started: boolean) => void;
  private current?: DebugTerminal;

  constructor(readonly session: vscode.DebugSession) {
    this.started = new Promise((resolve) => (this.settle = resolve));
  }

  get configuration(): Configuration {
    return this.session.configuration;
  }

  /** The user may have closed the last one. */
  get terminal(): DebugTerminal {
    if (!this.current?.isOpen) this.current = new DebugTerminal(this.session.name, this.ready!);
    return this.current;
  }

  owns(terminal: vscode.Terminal | undefined): boolean {
    return !!this.current?.is(terminal);
  }

  run(args: string[]): void {
    this.terminal.run([this.configuration.cliName ?? 'terraform', ...args]);
  }

  becomeReady(ready: CustomEvents['terradelve/ready']): void {
    this.ready = ready;
    this.settle(true);
    if (this.configuration.command?.length) this.run(this.configuration.command);
    else this.terminal.show();
  }

  end(): void {
    this.settle(false);
    this.current?.end(this.status.commands.length > 0);
  }
}
