import type { Stats } from 'node:fs';
import path from 'node:path';
import type { FileReader, Source, Unreadable } from '../module/files.ts';
import { succeed, Workspace } from '../module/workspace.ts';
import { Budget } from './budget.ts';
import { isFolder, maxFileSize, readSource, statOf, tooLarge, type Disk } from './disk.ts';

interface Version {
  stamp: string;
  source: Source | Unreadable;
}

/** A workspace, and the stamp of each file and folder that was read through it. */
export interface Snapshot {
  workspace: Workspace;
  stamps: Map<string, string>;
  budget: Budget;
}

/** Syntax trees live as long as their text stays cached, and take some twenty bytes for each character. */
const cachedCharacters = 500_000;

const weightOf = (file: string, { source }: Version): number =>
  file.length + ('text' in source ? source.text.length : 0);

const stampOfStat = (stat: Stats | Unreadable): string =>
  'problem' in stat ? stat.reason : `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}`;

/** The disk, with unsaved text laid over it. Every read checks the file's stamp, so nothing depends on a watcher. */
export class Files {
  private readonly unsaved = new Map<string, Version>();
  private edits = 0;
  /** In the order in which they were last read. */
  private readonly saved = new Map<string, Version>();
  private savedCharacters = 0;
  private readonly inUse = new Set<string>();

  constructor(readonly disk: Disk) {}

  setText(file: string, text: string): void {
    this.unsaved.set(file, { stamp: `edit ${++this.edits}`, source: this.asSaved(file, text) });
  }

  /** Call when the file was saved: the editor may have changed its encoding. */
  refreshEncoding(file: string): void {
    const source = this.unsaved.get(file)?.source;
    if (!source || !('text' in source) || source.encoding === this.encodingOnDisk(file)) return;
    this.unsaved.delete(file);
    this.setText(file, source.text);
  }

  dropText(file: string): void {
    this.unsaved.delete(file);
  }

  snapshot(): Snapshot {
    const stamps = new Map<string, string>();
    const budget = new Budget();
    const reader: FileReader = {
      read: (file) => {
        const { stamp, source } = this.unsaved.get(file) ?? this.readSaved(file);
        stamps.set(file, stamp);
        return budget.admit(source);
      },
      list: (folder) => {
        // The separator keeps a listing apart from an attempt to read the folder as a file.
        stamps.set(folder + path.sep, this.stampOf(folder + path.sep));
        return this.list(folder);
      },
    };
    return { workspace: new Workspace(reader), stamps, budget };
  }

  /** Call after a piece of work. The cache shrinks to its size, but keeps all that this work read, for the next. */
  trim(): void {
    for (const [file, version] of this.saved) {
      if (this.savedCharacters <= cachedCharacters || this.inUse.has(file)) break;
      this.saved.delete(file);
      this.savedCharacters -= weightOf(file, version);
    }
    this.inUse.clear();
  }

  /** Changes whenever the file's text, or the listing of a path that ends in a separator, may have. */
  stampOf(file: string): string {
    const stamp = this.unsaved.get(file)?.stamp ?? stampOfStat(statOf(this.disk, file));
    return file.endsWith(path.sep) ? [stamp, ...this.newNamesIn(path.resolve(file))].join('/') : stamp;
  }

  private asSaved(file: string, text: string): Source | Unreadable {
    if (text.length > maxFileSize) return tooLarge;
    const known = this.unsaved.get(file)?.source;
    const before = known && 'text' in known ? known : undefined;
    // An editor keeps the encoding of a file when it saves it.
    const source = { path: file, text, encoding: before ? before.encoding : this.encodingOnDisk(file) };
    succeed(before, source);
    return source;
  }

  private encodingOnDisk(file: string): Source['encoding'] {
    const { source } = this.readSaved(file);
    return 'text' in source ? source.encoding : undefined;
  }

  private readSaved(file: string): Version {
    const stat = statOf(this.disk, file);
    const stamp = stampOfStat(stat);
    const known = this.saved.get(file);
    const version = known?.stamp === stamp ? known : { stamp, source: readSource(this.disk, file, stat) };
    this.savedCharacters += weightOf(file, version) - (known ? weightOf(file, known) : 0);
    this.saved.delete(file);
    this.saved.set(file, version);
    this.inUse.add(file);
    return version;
  }

  private list(folder: string): ReturnType<FileReader['list']> {
    const entries = this.newNamesIn(folder).map((name) => ({ name, isFolder: false }));
    try {
      for (const entry of this.disk.readdirSync(folder, { withFileTypes: true })) {
        const { name } = entry;
        const linksToFolder = entry.isSymbolicLink() && isFolder(this.disk, path.join(folder, name));
        entries.push({ name, isFolder: linksToFolder || entry.isDirectory() });
      }
    } catch {
      // Discovery reports a folder that cannot be listed.
    }
    return entries;
  }

  /** The open files that have never been saved. */
  private newNamesIn(folder: string): string[] {
    return [...this.unsaved.keys()]
      .filter((file) => path.dirname(file) === folder && (statOf(this.disk, file) as Unreadable).problem === 'missing')
      .map((file) => path.basename(file));
  }
}
