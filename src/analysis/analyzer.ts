import type { Position, Range } from 'vscode-languageserver-textdocument';
import { prepareRename, rename } from '../refactor/rename/rename.ts';
import { valueHover } from '../rules/values/hover.ts';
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

export type EditsOrRefusal = { edits: PlacedEdit[]; notice?: string } | { refusal: string };

export interface PlacedHover {
  range: Range;
  markdown: string;
  /** The variable that the hovered value is for. */
  declaration?: Place;
}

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

  async hover(file: string, position: Position): Promise<PlacedHover | undefined> {
    const cursor = this.cursor(file, position);
    if (!cursor) return undefined;
    const { workspace, offset } = cursor;
    const value = await valueHover(file, offset, workspace);
    const hover = value ? { ...value.location, markdown: value.markdown } : hoverAt(cursor);
    const declaration = value?.declaration && placeOf(value.declaration, workspace);
    return hover && { range: placeOf({ ...hover, file }, workspace).range, markdown: hover.markdown, declaration };
  }

  completions(file: string, position: Position): (Completion & { range: Range })[] {
    const cursor = this.cursor(file, position);
    if (!cursor) return [];
    const { items, ...span } = completionsAt(cursor);
    const { range } = placeOf({ ...span, file }, cursor.workspace);
    return items.map((item) => ({ ...item, range }));
  }

  async definitions(file: string, position: Position): Promise<Place[]> {
    const cursor = this.cursor(file, position);
    if (!cursor) return [];
    const declaration = (await valueHover(file, cursor.offset, cursor.workspace))?.declaration;
    return (declaration ? [declaration] : definitionsAt(cursor)).map((location) => placeOf(location, cursor.workspace));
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
    const snapshot = this.files.snapshot();
    const cursor = this.cursor(file, position, snapshot);
    if (!cursor) return undefined;
    const result = rename(
      cursor.workspace,
      file,
      cursor.offset,
      newName,
      (folder) => this.session.callersOf(folder),
      (template) => this.session.readersOf(template),
    );
    if (snapshot.budget.hasRefused) return { refusal: 'The modules that may use this name are too large to search.' };
    return 'edits' in result ? { ...result, edits: placeEdits(result.edits, cursor.workspace) } : result;
  }

  /** Rejects with what is wrong with the text. */
  async hclToJson(text: string): Promise<string> {
    const { hclToJson } = await import('../hcl/hcl2json.ts');
    return hclToJson(text);
  }

  private cursor(file: string, position: Position, { workspace } = this.files.snapshot()): Cursor | undefined {
    const source = workspace.read(file);
    if (!('text' in source)) return undefined;
    return { workspace, source, offset: offsetOf(source, position), readers: this.session.modulesReading(file) };
  }
}
