import { constantString } from '../../hcl/tree.ts';
import type { Location } from '../../module/files.ts';
import { contextsAt, type Context, type Cursor } from './context.ts';
import { downToKey } from './declared-type.ts';
import { fileCallAround, filesReadBy, loopNames, namesExpected, wherePassed } from './template-calls.ts';

/** From a template's variable to where it is bound, and from a call to its template. */
export function definitionsAt(cursor: Cursor): Location[] {
  const all = contextsAt(cursor, 'types').flatMap((context) => definitionsIn(cursor, context));
  return [...new Map(all.map((location) => [`${location.file}:${location.start}`, location])).values()];
}

function definitionsIn(cursor: Cursor, context: Context): Location[] {
  const { nodes } = context;
  const node = nodes.at(-1);
  if (node?.kind === 'variable') {
    const bound = loopNames(nodes).find(({ name }) => name === node.name);
    if (bound) return [{ file: cursor.source.path, start: bound.start, end: bound.end }];
    const passed = wherePassed(context, node.name);
    if (passed) return [passed];
  }
  const reading = fileCallAround(nodes, 0);
  if (reading) return filesReadBy(cursor, reading).map(({ path }) => ({ file: path!, start: 0, end: 0 }));

  const [rendering, toKey] = [fileCallAround(nodes, 1), downToKey(nodes)];
  if (!rendering || !toKey || toKey.at(-2) !== rendering.args[1]) return [];
  const key = constantString(toKey.at(-1) as Parameters<typeof constantString>[0]);
  return filesReadBy(cursor, rendering).flatMap((use) => namesExpected(use).find(({ name }) => name === key) ?? []);
}
