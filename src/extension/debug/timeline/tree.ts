import * as vscode from 'vscode';
import type { CallSummary, CustomEvents, CustomRequests } from '../../../debug/dap/protocol.ts';

export interface CallRow {
  session: vscode.DebugSession;
  call: CallSummary;
  resource: string;
}

/** A command, or a page of its calls. */
interface Group {
  session: vscode.DebugSession;
  id: string;
  label: string;
  calls: CallSummary[];
  isOpen?: boolean;
}

/** A longer command is shown in pages, so that the view never holds or names more calls than are looked at. */
const pageSize = 200;
const refreshMs = 300;

export function ask<Name extends keyof CustomRequests>(
  session: vscode.DebugSession,
  name: Name,
  args: CustomRequests[Name][0],
): Thenable<CustomRequests[Name][1]> {
  return session.customRequest(name, args);
}

const marks = [
  ['error', 'error', 'list.errorForeground'],
  ['inconsistency', 'diff', 'list.warningForeground'],
  ['warning', 'warning', 'list.warningForeground'],
] as const;

function iconOf(calls: CallSummary[]): vscode.ThemeIcon {
  const mark = marks.find(([severity]) =>
    calls.some(({ problems }) => problems.some((problem) => problem.severity === severity)),
  );
  if (mark) return new vscode.ThemeIcon(mark[1], new vscode.ThemeColor(mark[2]));
  return new vscode.ThemeIcon(
    calls.some(({ milliseconds }) => milliseconds === undefined) ? 'debug-stackframe' : 'check',
  );
}

const duration = (milliseconds?: number): string =>
  milliseconds === undefined
    ? 'open'
    : milliseconds < 1000
      ? `${Math.ceil(milliseconds)} ms`
      : `${(milliseconds / 1000).toFixed(1)} s`;

/** The calls of the running sessions, by command, the newest command first. */
export class CallTree implements vscode.TreeDataProvider<Group | CallRow> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly sessions = new Map<vscode.DebugSession, Map<number, CallSummary>>();
  private timer?: NodeJS.Timeout;

  add(session: vscode.DebugSession, { calls, oldest }: CustomEvents['terradelve/calls']): void {
    const known = this.sessions.get(session) ?? new Map<number, CallSummary>();
    this.sessions.set(session, known);
    for (const call of calls) known.set(call.id, call);
    for (const id of known.keys()) {
      if (id >= oldest) break;
      known.delete(id);
    }
    this.refresh();
  }

  remove(session: vscode.DebugSession): void {
    if (this.sessions.delete(session)) this.refresh();
  }

  async getChildren(parent?: Group | CallRow): Promise<(Group | CallRow)[]> {
    if (!parent) return this.commands();
    const { session, calls, id } = parent as Group;
    if (calls.length > pageSize) {
      return Array.from({ length: Math.ceil(calls.length / pageSize) }, (_, page) => {
        const some = calls.slice(page * pageSize, (page + 1) * pageSize);
        return {
          session,
          id: `${id}/${page}`,
          label: `${page * pageSize + 1} to ${page * pageSize + some.length}`,
          calls: some,
        };
      });
    }
    const { resources } = await ask(session, 'terradelve/resources', { ids: calls.map((call) => call.id) });
    return calls.map((call, index) => ({ session, call, resource: resources[index] ?? call.type }));
  }

  getTreeItem(row: Group | CallRow): vscode.TreeItem {
    if ('calls' in row) {
      const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
      const { id, label, calls, isOpen } = row;
      return {
        id,
        label,
        description: `${calls.length} calls`,
        iconPath: iconOf(calls),
        collapsibleState: isOpen ? Expanded : Collapsed,
      };
    }
    const { session, call, resource } = row;
    const [problem] = call.problems.filter(({ severity }) => severity !== 'note');
    return {
      id: `${session.id}#${call.id}`,
      label: `${call.operation} ${resource}`,
      description: [duration(call.milliseconds), problem?.message ?? []].flat().join('  '),
      tooltip: call.problems.map(({ severity, message }) => `${severity}: ${message}`).join('\n') || undefined,
      iconPath: iconOf([call]),
      contextValue: 'call',
      command: { title: 'Show the Call', command: 'terradelve.showCall', arguments: [row] },
    };
  }

  private commands(): Group[] {
    const groups = new Map<string, Group>();
    for (const [session, calls] of this.sessions) {
      for (const call of calls.values()) {
        const id = `${session.id}/${call.command}`;
        const label = this.sessions.size > 1 ? `${session.name}: ${call.commandName}` : call.commandName;
        if (!groups.has(id)) groups.set(id, { session, id, label, calls: [] });
        groups.get(id)!.calls.push(call);
      }
    }
    return [...groups.values()].reverse().map((group, index) => ({ ...group, isOpen: index === 0 }));
  }

  private refresh(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire();
    }, refreshMs);
  }
}
