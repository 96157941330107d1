import type { Position, Range } from 'vscode-languageserver-textdocument';
import { prepareRename, rename } from '../refactor/rename/rename.ts';
import { check, type CheckResult, type Progress } from './check.ts';
import type { Disk } from './disk.ts';
import { completionsAt, type Completion } from './editor/completion.ts';
import type { Cursor } from './editor/context.ts';
import { jsonencodeAt } from './editor/conversion.ts';
import { definitionsAt } from './editor/definition.ts';
import { hoverAt } from './editor/hover.ts';
import { previewAt, type Preview } from './editor/preview.ts';
import { Files } from './files.ts';
import { NotConvertible } from './jsonencode/tokens.ts';
import { offsetOf, placeEdits, placeOf, type Place, type PlacedEdit } from './positions.ts';
import { Session } from './session.ts';

export type EditsOrRefusal = { edits: PlacedEdit[] } | { refusal: string };

/** The entry point of analysis. Paths are absolute. The questions about a position are for open files. */
export class Analyzer {
  readonly session: Session;
  private readonly files: Files;

  constructor(disk: Disk) {
    this.files = new Files(disk);
    this.session = new Session(this.files);
  }

  check(targets: string[], cwd: string, progress: Progress = () => {}): Promise<CheckResult> {
    return check(this.files, targets, cwd, progress);
  }

  hover(file: string, position: Position): { range: Range; markdown: string } | undefined {
    const cursor = this.cursor(file, position);
    const hover = cursor && hoverAt(cursor);
    return hover && { range: placeOf({ ...hover, file }, cursor.workspace).range, markdown: hover.markdown };
  }

  completions(file: string, position: Position): (Completion & { range: Range })[] {
    const cursor = this.cursor(file, position);
    if (!cursor) return [];
    const { items, ...span } = completionsAt(cursor);
    const { range } = placeOf({ ...span, file }, cursor.workspace);
    return items.map((item) => ({ ...item, range }));
  }

  definitions(file: string, position: Position): Place[] {
    const cursor = this.cursor(file, position);
    return cursor ? definitionsAt(cursor).map((location) => placeOf(location, cursor.workspace)) : [];
  }

  preview(file: string, position: Position): Preview | undefined {
    const cursor = this.cursor(file, position);
    return cursor && previewAt(cursor);
  }

  toJsonencode(file: string, position: Position): EditsOrRefusal {
    const cursor = this.cursor(file, position);
    if (!cursor) return { refusal: 'The file cannot be read.' };
    try {
      return { edits: placeEdits([jsonencodeAt(cursor)], cursor.workspace) };
    } catch (error) {
      if (error instanceof NotConvertible) return { refusal: `Cannot convert this to jsonencode(). ${error.message}` };
      throw error;
    }
  }

  /** The name at a position, if it can be renamed. */
  renamable(file: string, position: Position): Range | undefined {
    const cursor = this.cursor(file, position);
    const name = cursor && prepareRename(cursor.workspace, file, cursor.offset);
    return name && placeOf(name, cursor.workspace).range;
  }

  rename(file: string, position: Position, newName: string): EditsOrRefusal | undefined {
    const cursor = this.cursor(file, position);
    if (!cursor) return undefined;
    const result = rename(cursor.workspace, file, cursor.offset, newName, (folder) => this.session.callersOf(folder));
    return 'edits' in result ? { edits: placeEdits(result.edits, cursor.workspace) } : result;
  }

  /** Rejects with what is wrong with the text. */
  async hclToJson(text: string): Promise<string> {
    const { hclToJson } = await import('../hcl/hcl2json.ts');
    return hclToJson(text);
  }

  private cursor(file: string, position: Position): Cursor | undefined {
    const { workspace } = this.files.snapshot();
    const source = workspace.read(file);
    if (!('text' in source)) return undefined;
    return { workspace, source, offset: offsetOf(source, position), readers: this.session.modulesReading(file) };
  }
}
