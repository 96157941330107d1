import path from 'node:path';
import * as vscode from 'vscode';
import type { Move } from '../../refactor/moved-blocks.ts';
import { readPlan } from '../../refactor/plan/read.ts';
import { renderReview } from '../../refactor/plan/report.ts';
import { reviewPlan } from '../../refactor/plan/review.ts';
import { appendMoves, declaresTargets } from '../../refactor/plan/write.ts';
import type { Documents } from '../reports/documents.ts';
import { editorLocation, editorWorkspace, unsavedText } from '../reports/editor-files.ts';
import { chooseConfig, chooseFile } from '../reports/pickers.ts';

export async function findMoves(file: vscode.Uri | undefined, documents: Documents): Promise<void> {
  const plan = file ?? (await chooseFile<never>('Where is the output of terraform show -json?'));
  if (!plan) return;
  const text = unsavedText(plan);
  const bytes = text === undefined ? await vscode.workspace.fs.readFile(plan) : Buffer.from(text);
  const review = reviewPlan(readPlan(bytes, path.basename(plan.path)));
  const write = {
    title: 'Add these blocks to moved.tf',
    command: 'terradelve.writeMoves',
    arguments: [review.moves, plan],
  };
  const actions = review.moves.length > 0 ? [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), write)] : [];
  await documents.showReport('Renames', { text: renderReview(review), actions });
}

export async function writeMoves(moves: Move[], plan: vscode.Uri): Promise<void> {
  const workspace = editorWorkspace();
  const folder = await chooseConfig(path.dirname(plan.fsPath), (folders) =>
    folders.filter((root) => declaresTargets(workspace.module(root), moves)),
  );
  if (!folder)
    throw new Error("Nothing was written: this plan's configuration is not in the workspace, or none was chosen.");
  const { edit } = appendMoves(workspace.module(folder), moves);
  const { uri, range } = editorLocation(edit, workspace);
  const change = new vscode.WorkspaceEdit();
  change.createFile(uri, { ignoreIfExists: true });
  change.insert(uri, range.start, edit.text);
  if (!(await vscode.workspace.applyEdit(change, { isRefactoring: true })))
    throw new Error(`${edit.file} could not be changed.`);
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
}
