import type { Span } from '../hcl/syntax.ts';

/** A span in the file at an absolute path. */
export interface Location extends Span {
  file: string;
}

export interface Source {
  path: string;
  text: string;
  /** How the file is saved, when that is not plain UTF-8. `text` is decoded, and has no byte order mark. */
  encoding?: 'utf-8-bom' | 'utf-16';
}

export interface Unreadable {
  problem: 'missing' | 'folder' | 'binary' | 'too-large' | 'unreadable';
  /** Completes "The file …", as in "is larger than 16 MB". */
  reason: string;
}

/** All that analysis knows of the disk. An editor's reader answers with unsaved text. Paths are absolute. */
export interface FileReader {
  /** Syntax trees are cached on the object, so return the same one while the text is unchanged. */
  read(file: string): Source | Unreadable;
  /** A folder's entries, or none if it cannot be listed. */
  list(folder: string): { name: string; isFolder: boolean }[];
}
