import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import type { Location, Source } from '../module/files.ts';
import { memoize } from '../module/memoize.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Edit, Fix } from '../rules/finding.ts';

/** Lines and characters count from 0, in UTF-16 units, as in LSP. */
export interface Place {
  file: string;
  range: Range;
}

export interface PlacedEdit extends Place {
  text: string;
}

export interface PlacedFix {
  title: string;
  edits: PlacedEdit[];
}

const linesOf = memoize(({ text }: Source) => TextDocument.create('', '', 0, text));
const top: Position = { line: 0, character: 0 };

export const offsetOf = (source: Source, position: Position): number => linesOf(source).offsetAt(position);

export function lineOf(source: Source, line: number): string {
  const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
  return linesOf(source).getText(range).trimEnd();
}

export function placeOf({ file, start, end }: Location, workspace: Workspace): Place {
  const source = workspace.read(file);
  if (!('text' in source)) return { file, range: { start: top, end: top } };
  const lines = linesOf(source);
  return { file, range: { start: lines.positionAt(start), end: lines.positionAt(end) } };
}

export const placeEdits = (edits: Edit[], workspace: Workspace): PlacedEdit[] =>
  edits.map((edit) => ({ ...placeOf(edit, workspace), text: edit.text }));

export const placeFix = ({ title, edits }: Fix, workspace: Workspace): PlacedFix => ({
  title,
  edits: placeEdits(edits, workspace),
});
