import path from 'node:path';
import * as vscode from 'vscode';
import { likeliestConfigs } from '../../logs/choose-config.ts';
import { Evidence } from '../../logs/evidence.ts';
import { explain } from '../../logs/explain.ts';
import { nothingKnown } from '../../logs/report.ts';
import { reportScheme, type Documents } from '../reports/documents.ts';
import { editorWorkspace, wholeLine } from '../reports/editor-files.ts';
import { chooseConfig } from '../reports/pickers.ts';
import { workspaceFolders } from '../workspace.ts';
import { diagnosticsOf } from './diagnostics.ts';
import type { Input } from './input.ts';
import { report } from './report.ts';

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
  if (input.uri.scheme === reportScheme) {
    const { start } = wholeLine(input.uri, findings[0]!.line).range;
    await vscode.window.showTextDocument(input.uri, {
      viewColumn: vscode.ViewColumn.One,
      selection: new vscode.Range(start, start),
    });
  }
  await documents.showReport('Explanation', report(findings, input.uri, workspace));
}
