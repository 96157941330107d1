import type { Call, Name, Node } from '../../hcl/syntax.ts';
import { constantString, contains } from '../../hcl/tree.ts';
import type { FileUse } from '../../module/evaluation/observer.ts';
import type { Location } from '../../module/files.ts';
import { namesUsedBy } from '../../module/functions/templates.ts';
import { moduleOf, usesIn, type Context, type Cursor } from './context.ts';

/** The innermost `templatefile()` or `file()` that has the cursor in this argument. */
export function fileCallAround(nodes: Node[], argument: number): Call | undefined {
  return nodes.findLast(
    (node, i): node is Call =>
      node.kind === 'call' &&
      /^(?:template)?file$/.test(node.name) &&
      !!nodes[i + 1] &&
      node.args[argument] === nodes[i + 1],
  );
}

/** The files that a call reads, each once. */
export function filesReadBy(cursor: Cursor, call: Call): FileUse[] {
  const uses = usesIn(moduleOf(cursor), 'types')
    .map(({ use }) => use)
    .filter((use) => use.call.file === cursor.source.path && use.call.start === call.start)
    .filter(({ source }) => source && 'text' in source);
  return [...new Map(uses.map((use) => [use.path, use])).values()];
}

/** Each mention of a name that a template expects from its caller. */
export function namesExpected({ render, path }: FileUse): (Name & Location)[] {
  return render?.parsed ? namesUsedBy(render.parsed.expression).map((name) => ({ ...name, file: path! })) : [];
}

/** The names that the loops around the last node bind, innermost first. */
export function loopNames(nodes: Node[]): Name[] {
  const loops = nodes.filter(
    (node, i) => (node.kind === 'for' || node.kind === 'loop') && nodes[i + 1] !== node.collection,
  );
  return loops
    .reverse()
    .flatMap((loop) => ('valueName' in loop ? [loop.valueName, ...(loop.keyName ? [loop.keyName] : [])] : []));
}

/** Where a template's caller passes a name: the key if it is written at the call, or else the whole argument. */
export function wherePassed({ outerScope }: Context, name: string): Location | undefined {
  const { call, render } = outerScope.template ?? {};
  const argument = render?.variablesNode;
  if (!call || !argument || !contains(call, argument.start)) return argument && call;
  const objects = argument.kind === 'call' ? argument.args : [argument];
  const items = objects.flatMap((node) => (node.kind === 'object' ? node.items : []));
  const { start, end } = items.findLast(({ key }) => constantString(key) === name)?.key ?? argument;
  return { file: call.file, start, end };
}
