import path from 'node:path';
import * as vscode from 'vscode';
import { likeliestConfigs } from '../../logs/choose-config.ts';
import { Evidence } from '../../logs/evidence.ts';
import { explain } from '../../logs/explain.ts';
import { type LogFinding, messageOf } from '../../logs/finding.ts';
import { nothingKnown, renderReport } from '../../logs/report.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Documents, ReadOnlyDocument } from './documents.ts';
import { chooseConfig, editorLocation, editorWorkspace, workspaceFolders } from './editor-files.ts';
import type { Input } from './input.ts';

const severities = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

const wholeLine = (uri: vscode.Uri, line: number): vscode.Location =>
  new vscode.Location(uri, new vscode.Range(line - 1, 0, line - 1, 10_000));

/** Explains the input: a report, and findings on the log's lines, the configuration and the provider's source. */
export async function showExplanation(
  input: Input,
  documents: Documents,
  problems: vscode.DiagnosticCollection,
): Promise<void> {
  const progress = { location: vscode.ProgressLocation.Window, title: 'Reading the output' };
  const evidence = await vscode.window.withProgress(progress, () => Evidence.of(input.chunks));
  problems.clear();
  if (evidence.isEmpty) return void vscode.window.showInformationMessage(nothingKnown);

  const workspace = editorWorkspace();
  const chosen = await chooseConfig(input.folder, (folders) => likeliestConfigs(evidence, workspace, folders));
  const config = chosen ?? input.folder ?? workspaceFolders()[0] ?? path.resolve('/');
  const findings = explain(evidence, {
    workspace,
    config,
    sources: [...(chosen ? [chosen] : []), ...workspaceFolders()],
  });
  problems.set(findings.flatMap((finding) => diagnosticsOf(finding, input.uri, workspace)));
  if (input.uri.scheme === 'terradelve') {
    const { start } = wholeLine(input.uri, findings[0]!.line).range;
    await vscode.window.showTextDocument(input.uri, {
      viewColumn: vscode.ViewColumn.One,
      selection: new vscode.Range(start, start),
    });
  }
  await documents.showReport('Explanation', report(findings, input.uri, workspace));
}

function diagnosticsOf(
  finding: LogFinding,
  log: vscode.Uri,
  workspace: Workspace,
): [vscode.Uri, vscode.Diagnostic[]][] {
  const { frame, places, severity, kind } = finding;
  const related = [
    new vscode.DiagnosticRelatedInformation(wholeLine(log, finding.line), finding.headline),
    ...places.map(
      ({ location, message }) => new vscode.DiagnosticRelatedInformation(editorLocation(location, workspace), message),
    ),
    ...(frame?.isLocal
      ? [new vscode.DiagnosticRelatedInformation(wholeLine(vscode.Uri.file(frame.file), frame.line), finding.headline)]
      : []),
  ];
  // The steps between a culprit and the resource that Terraform blames are not faults themselves.
  const marked = related.filter((_, index) => !finding.culprit || index < 2 || index === places.length);
  return (severity === 'info' ? marked.slice(0, 1) : marked).map((entry, index) => {
    const diagnostic = new vscode.Diagnostic(
      entry.location.range,
      index === 0 ? messageOf(finding) : entry.message,
      severities[severity],
    );
    Object.assign(diagnostic, {
      source: 'terradelve',
      code: kind,
      relatedInformation: related.filter((other) => other !== entry),
    });
    return [entry.location.uri, [diagnostic]];
  });
}

function report(findings: LogFinding[], log: vscode.Uri, workspace: Workspace): ReadOnlyDocument {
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
