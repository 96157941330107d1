import * as vscode from 'vscode';
import type { CustomEvents } from '../../debug/dap/protocol.ts';
import { setContext } from '../commands.ts';
import { debugType } from './entries.ts';
import { LiveSession, type Status } from './live-session.ts';
import type { BuildProblems } from './problems.ts';

const labels: Record<Status['state'], [icon: string, text: string]> = {
  building: ['sync~spin', 'building'],
  failed: ['error', 'build failed'],
  ready: ['debug', 'ready'],
  paused: ['debug-pause', 'paused'],
};

/** Follows our debug sessions, and shows the current one in the status bar. */
export class Sessions implements vscode.Disposable {
  /** By id, the current one last. */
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
      vscode.debug.onDidChangeActiveDebugSession((session) => this.turnTo(this.live.get(session?.id ?? ''))),
      vscode.window.onDidChangeActiveTerminal((terminal) =>
        this.turnTo([...this.live.values()].find((each) => each.owns(terminal))),
      ),
    ];
  }

  /** The one that the user last started, chose in the debug view, or showed the terminal of. */
  get current(): LiveSession | undefined {
    return [...this.live.values()].at(-1);
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private turnTo(live: LiveSession | undefined): void {
    if (!live) return;
    this.live.delete(live.session.id);
    this.live.set(live.session.id, live);
    this.showStatus();
  }

  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const live = new LiveSession(session);
    this.turnTo(live);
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
    void setContext('debugging', !!current);
    if (!current) return this.item.hide();
    const [icon, text] = labels[current.status.state];
    // With several sessions, it says which one Run Plan and Stop would act on.
    this.item.text = `$(${icon}) ${this.live.size > 1 ? current.session.name : 'Provider'}: ${text}`;
    if (current.status.state === 'ready') void setContext('built', true);
    this.item.show();
  }
}
