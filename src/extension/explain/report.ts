import path from 'node:path';
import * as vscode from 'vscode';
import type { LogFinding } from '../../logs/finding.ts';
import { renderReport } from '../../logs/report.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { ReadOnlyDocument } from '../reports/documents.ts';
import { editorLocation, wholeLine } from '../reports/editor-files.ts';

/** The command line's report, with its places as links and a lens on each crash. */
export function report(findings: LogFinding[], log: vscode.Uri, workspace: Workspace): ReadOnlyDocument {
  const targets = new Map<string, vscode.Location>();
  const labelled = (location: vscode.Location, label: string): string => (targets.set(label, location), label);
  const name = path.basename(log.path);
  const crashes = new Map<string, vscode.Location>();
  for (const { line, frame } of findings) {
    labelled(wholeLine(log, line), `${name}:${line}`);
    if (!frame?.isLocal) continue;
    const location = wholeLine(vscode.Uri.file(frame.file), frame.line);
    crashes.set(labelled(location, `${vscode.workspace.asRelativePath(frame.file)}:${frame.line}`), location);
  }
  const text = renderReport(findings, {
    log: name,
    file: (file) => vscode.workspace.asRelativePath(file),
    place: (place) => {
      const location = editorLocation(place, workspace);
      const { line, character } = location.range.start;
      return labelled(location, `${vscode.workspace.asRelativePath(place.file)}:${line + 1}:${character + 1}`);
    },
  });

  const links: vscode.DocumentLink[] = [];
  const actions: vscode.CodeLens[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const label = /(?<=^ {2}at ).*|^\S.*?:\d+(?=: )/.exec(line);
    const target = label && targets.get(label[0]);
    if (!target) continue;
    const range = new vscode.Range(index, label.index, index, label.index + label[0].length);
    const { start } = target.range;
    links.push(
      new vscode.DocumentLink(range, target.uri.with({ fragment: `L${start.line + 1},${start.character + 1}` })),
    );
    if (crashes.has(label[0])) {
      actions.push(
        new vscode.CodeLens(range, {
          title: 'Debug this crash',
          command: 'terradelve.debugCrash',
          arguments: [target],
        }),
      );
    }
  }
  return { text, links, actions };
}
