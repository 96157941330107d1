import { flatText } from '../../module/evaluation/pieces.ts';
import type { Value } from '../../module/value.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Finding } from '../finding.ts';
import { sourceText } from '../source-text.ts';
import type { Document } from './documents.ts';
import { intentOf, isParsedAt } from './intent.ts';

/** Judges an argument that is the result of `jsonencode(encoded)`. */
export function doubleEncoding(
  { destination, location }: Document,
  encoded: Value,
  workspace: Workspace,
): Finding[] | undefined {
  if (!destination.resourceType || destination.call || !isParsedAt(destination)) return undefined;
  const only = encoded.kind === 'string' && encoded.pieces.length === 1 ? encoded.pieces[0] : undefined;
  const isJson =
    only?.encodes ??
    (encoded.kind === 'unknown'
      ? encoded.holds === 'json'
      : encoded.kind === 'string' && intentOf(flatText(encoded.pieces), destination, encoded.file));
  if (!isJson) return undefined;
  const { file, start, end } = location;
  const call = /^jsonencode\(([^]*)\)$/.exec(sourceText(workspace, location));
  // A heredoc's closing marker must end its line.
  const text = call?.[1]!.trim();
  return [
    {
      rule: 'json-double-encoded',
      severity: 'error',
      location: call ? { file, start, end: start + 'jsonencode'.length } : location,
      message: `${destination.name} will get one JSON string instead of a document. The value is JSON text already, and jsonencode() puts quotes around it. Pass the text as it is.`,
      fixes: text ? [{ title: 'Remove jsonencode()', edits: [{ file, start, end, text }] }] : undefined,
    },
  ];
}
