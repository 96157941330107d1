import * as vscode from 'vscode';
import { type LogFinding, messageOf } from '../../logs/finding.ts';
import type { Workspace } from '../../module/workspace.ts';
import { editorLocation, wholeLine } from '../reports/editor-files.ts';

const severities = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

/** A finding's marks on the log's line, the configuration and the provider's source. */
export function diagnosticsOf(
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
      source: 'Terradelve',
      code: kind,
      relatedInformation: related.filter((other) => other !== entry),
    });
    return [entry.location.uri, [diagnostic]];
  });
}
