import { relativePath } from '../../analysis/paths.ts';
import type { Place } from '../../analysis/positions.ts';

export interface ReportedPlace {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Relative to the working folder, and counted from 1. */
export const reported = ({ file, range: { start, end } }: Place): ReportedPlace => ({
  file: relativePath(process.cwd(), file) || '.',
  line: start.line + 1,
  column: start.character + 1,
  endLine: end.line + 1,
  endColumn: end.character + 1,
});

/** Users' text must not steer the terminal. Each character keeps its place. */
export const printable = (text: string): string => text.replaceAll('\t', ' ').replace(/\p{Cc}/gu, '\uFFFD');
