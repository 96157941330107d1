import type * as vscode from 'vscode';
import type { Move } from '../../refactor/moved-blocks.ts';
import { command, fileCommand } from '../commands.ts';
import type { Documents } from '../reports/documents.ts';

export const registerMoved = (documents: Documents): vscode.Disposable[] => [
  fileCommand('findMoves', async (file) => (await import('./renames.ts')).findMoves(file, documents)),
  command('writeMoves', async (moves: Move[], plan: vscode.Uri) =>
    (await import('./renames.ts')).writeMoves(moves, plan),
  ),
];
