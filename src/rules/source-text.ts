import type { Location } from '../module/files.ts';
import type { Workspace } from '../module/workspace.ts';

export function sourceText(workspace: Workspace, { file, start, end }: Location): string {
  const source = workspace.read(file);
  return 'text' in source ? source.text.slice(start, end) : '';
}

/** Code as a message quotes it: on one line, and cut short. */
export function excerpt(workspace: Workspace, location: Location): string {
  const text = sourceText(workspace, location).replace(/\s+/g, ' ');
  return text.length > 70 ? `${text.slice(0, 67)}...` : text;
}
