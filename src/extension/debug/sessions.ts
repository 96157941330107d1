import * as vscode from 'vscode';
import type { CustomEvents } from '../../debug/dap/protocol.ts';
import type { Configuration } from './launch.ts';
import type { BuildProblems } from './problems.ts';
import { DebugTerminal } from './terminal.ts';
import { debugType } from './workspace.ts';

type Status = CustomEvents['terradelve/status'];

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
    if (!this.current?.isOpen) this.current = new DebugTerminal(this.ready!);
    return this.current;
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

const labels: Record<Status['state'], string> = {
  building: '$(sync~spin) Provider: building',
  failed: '$(error) Provider: build failed',
  ready: '$(debug) Provider: ready',
  paused: '$(debug-pause) Provider: paused',
};

/** Follows our debug sessions, and shows the current one in the status bar. */
export class Sessions implements vscode.Disposable {
  private readonly live = new Map<string, LiveSession>();
  private readonly item = vscode.window.createStatusBarItem('terradelve.debug', vscode.StatusBarAlignment.Left);
  private readonly calls = new vscode.EventEmitter<
    CustomEvents['terradelve/calls'] & { session: vscode.DebugSession }
  >();
  readonly onCalls = this.calls.event;
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly problems: BuildProblems) {
    Object.assign(this.item, {
      name: 'Terradelve: Provider',
      tooltip: 'Open the debug terminal',
      command: 'terradelve.openDebugTerminal',
    });
    this.listeners = [
      // A tracker exists from before the launch request, and also hears of a launch that fails.
      vscode.debug.registerDebugAdapterTrackerFactory(debugType, {
        createDebugAdapterTracker: (session) => this.track(session),
      }),
      vscode.debug.onDidChangeActiveDebugSession(() => this.showStatus()),
    ];
  }

  get current(): LiveSession | undefined {
    return this.live.get(vscode.debug.activeDebugSession?.id ?? '') ?? [...this.live.values()].at(-1);
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const live = new LiveSession(session);
    this.live.set(session.id, live);
    const end = (): void => {
      if (this.live.delete(session.id)) live.end();
      this.showStatus();
    };
    return {
      onDidSendMessage: ({ event, body }: { event?: string; body: never }) => {
        if (!this.live.has(session.id)) return;
        if (event === 'terradelve/ready') live.becomeReady(body);
        else if (event === 'terradelve/built') this.problems.show((body as CustomEvents[typeof event]).errors);
        else if (event === 'terradelve/calls') this.calls.fire({ session, ...(body as CustomEvents[typeof event]) });
        else if (event === 'terradelve/status') {
          live.status = body;
          this.showStatus();
        }
      },
      onWillReceiveMessage: ({ command }: { command?: string }) => command === 'disconnect' && end(),
      onWillStopSession: end,
      onExit: end,
    };
  }

  private showStatus(): void {
    const { current } = this;
    void vscode.commands.executeCommand('setContext', 'terradelve.debugging', !!current);
    if (!current) return this.item.hide();
    this.item.text = labels[current.status.state];
    this.item.show();
  }
}
