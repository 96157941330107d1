import path from 'node:path';
import type { Span } from '../../hcl/syntax.ts';
import { constantString, contains } from '../../hcl/tree.ts';
import { expand } from '../../module/evaluation/elements.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import type { Scope } from '../../module/evaluation/scope.ts';
import { pathOf } from '../../module/functions/paths.ts';
import { ANY, formatType, type Type } from '../../module/types.ts';
import { typeOf, type Value } from '../../module/value.ts';
import { contextsAt, type Context, type Cursor } from './context.ts';
import { downToKey, moduleBeingSet, typeInside, variableBeingSet } from './declared-type.ts';
import { fileCallAround, filesReadBy, loopNames, namesExpected } from './template-calls.ts';

export interface Completion {
  label: string;
  kind: 'variable' | 'attribute' | 'argument' | 'file' | 'folder';
  detail?: string;
}

const isIdentifier = (name: string): boolean => /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name);

/** Half-typed code does not parse, so each of these is tried at the cursor: as a name, a key, and an open `${`. */
const fillers = ['x', 'x = null', 'x}'];

/** Template variables, nested attributes and template paths. The rest is for the HashiCorp and OpenTofu extensions. */
export function completionsAt(cursor: Cursor): Span & { items: Completion[] } {
  const { source, offset } = cursor;
  const before = source.text.slice(Math.max(0, offset - 200), offset);
  const spanOf = (word: RegExp): Span => ({ start: offset - word.exec(before)![0].length, end: offset });
  const word = spanOf(/[\p{ID_Continue}-]*$/u);
  for (const filler of fillers) {
    const text = source.text.slice(0, word.start) + filler + source.text.slice(offset);
    const contexts = contextsAt({ ...cursor, source: { ...source, text }, offset: word.start + 1 }, 'types');
    const files = contexts.flatMap((context) => fileNames(cursor, context, word.start));
    if (files.length) return { ...spanOf(/[^/"}]*$/), items: files };
    const names = contexts.flatMap((context) => namesAt(cursor, context, word.start + 1));
    const items = [...new Map(names.map((item) => [item.label, item])).values()];
    if (items.length) return { ...word, items: items.filter(({ label }) => isIdentifier(label)) };
  }
  return { ...word, items: [] };
}

function item(kind: Completion['kind'], label: string, type: Type, optional = false): Completion {
  return { kind, label, detail: optional ? `optional(${formatType(type)})` : formatType(type) };
}

function membersOf(kind: Completion['kind'], scope: Scope, value: Value | undefined): Completion[] {
  const expanded = expand(scope, value);
  if (!expanded || !('entries' in expanded)) return [];
  return [...expanded.entries].map(([name, member]) => item(kind, name, typeOf(member)));
}

function namesAt(cursor: Cursor, context: Context, offset: number): Completion[] {
  const { nodes, scope, attribute } = context;
  const node = nodes.at(-1);
  if (node?.kind === 'attribute') return membersOf('attribute', scope, evaluate(node.target, scope));
  if (node?.kind === 'variable' && scope.template) {
    const bound = loopNames(nodes).map((name) =>
      item('variable', name.name, typeOf(evaluate({ ...node, ...name }, scope))),
    );
    return [...membersOf('variable', scope, scope.template.render?.variables), ...bound];
  }
  if (attribute && contains(attribute.nameSpan, offset)) {
    const body = context.blocks.at(-1) ?? cursor.workspace.config(cursor.source.path);
    return [...(moduleBeingSet(context)?.variables.values() ?? [])]
      .filter(({ name }) => !body?.attributes.some((other) => other.name === name && !contains(other.nameSpan, offset)))
      .map((variable) => item('argument', variable.name, variable.type, !!variable.default));
  }
  return keysAt(cursor, context);
}

/** The keys that an object still lacks: for the template that it is passed to, or for its declared type. */
function keysAt(cursor: Cursor, context: Context): Completion[] {
  const toObject = downToKey(context.nodes)?.slice(0, -1);
  const object = toObject?.at(-1);
  if (!toObject || object?.kind !== 'object') return [];
  const present = new Set(object.items.map(({ key }) => constantString(key)));
  const call = fileCallAround(context.nodes, 1);
  let wanted: Completion[] = [];
  if (call?.args[1] === object) {
    wanted = filesReadBy(cursor, call)
      .flatMap(namesExpected)
      .map(({ name }) => item('argument', name, ANY));
  } else if (context.attribute) {
    const type = typeInside(variableBeingSet(context, context.attribute)?.type ?? ANY, toObject)?.type;
    const attributes = type?.kind === 'object' ? [...type.attributes] : [];
    wanted = attributes.map(([name, { type, optional }]) => item('argument', name, type, optional));
  }
  return wanted.filter(({ label }) => !present.has(label));
}

/** What is in the folder that a path names up to the cursor. */
function fileNames({ workspace }: Cursor, { nodes, scope }: Context, offset: number): Completion[] {
  const [string, text] = nodes.slice(-2);
  if (string?.kind !== 'template' || text?.kind !== 'text' || fileCallAround(nodes, 0)?.args[0] !== string) return [];
  const typed = { ...text, text: text.text.slice(0, offset + 1 - text.start) };
  const parts = [...string.parts.slice(0, string.parts.indexOf(text)), typed];
  const found = pathOf(scope, evaluate({ ...string, parts }, scope));
  if (!found || found.found === 'guessed') return [];
  return workspace
    .list(path.dirname(found.pattern))
    .filter(({ name }) => !/^\.|\.(?:tf|tofu|tfstate)$/.test(name))
    .map(({ name, isFolder }) => ({ label: name, kind: isFolder ? 'folder' : 'file' }));
}
