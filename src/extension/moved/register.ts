import * as vscode from 'vscode';
import type { Move } from '../../refactor/moved-blocks.ts';
import type { Documents } from '../explain/documents.ts';

export function registerMoved(documents: Documents): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.commands.registerCommand('terradelve.findMoves', async (file: unknown) => {
      const { findMoves } = await import('./commands.ts');
      await findMoves(file instanceof vscode.Uri ? file : undefined, documents);
    }),
    vscode.commands.registerCommand('terradelve.writeMoves', async (moves: Move[], plan: vscode.Uri) => {
      const { writeMoves } = await import('./commands.ts');
      await writeMoves(moves, plan);
    }),
  );
}
