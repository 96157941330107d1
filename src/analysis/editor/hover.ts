import path from 'node:path';
import type { Expression, Node, Span } from '../../hcl/syntax.ts';
import { attributeOf, constantString, contains } from '../../hcl/tree.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import { scopeInside } from '../../module/scope-at.ts';
import { formatType } from '../../module/types.ts';
import { typeOf, type Value } from '../../module/value.ts';
import { lateJsonIn } from '../../rules/json-known-after-apply.ts';
import { relativePath } from '../paths.ts';
import { placeOf } from '../positions.ts';
import { contextsAt, type Context, type Cursor } from './context.ts';
import { downToKey, typeInside, variableBeingSet } from './declared-type.ts';
import { codeBlock, formatValue, plain } from './markdown.ts';
import { fileCallAround, filesReadBy, loopNames, namesExpected, wherePassed } from './template-calls.ts';

export interface Hover extends Span {
  markdown: string;
}

/** Of a template with more callers, the first ones are shown. */
const maxCallers = 5;

export function hoverAt(cursor: Cursor): Hover | undefined {
  const contexts = contextsAt(cursor, 'types').slice(0, maxCallers);
  const [first] = contexts;
  if (!first) return undefined;
  const hover = referenceHover(cursor, contexts) ?? pathHover(cursor, first) ?? declaredHover(cursor, first);
  const late = lateJsonHover(cursor, first);
  return hover && late ? { ...hover, markdown: `${hover.markdown}\n\n---\n\n${late.markdown}` } : (hover ?? late);
}

function lateJsonHover({ offset }: Cursor, { attribute, outerScope }: Context): Hover | undefined {
  const late = attribute && lateJsonIn(outerScope.evaluator.module).find((other) => other.attribute === attribute);
  if (!late) return undefined;
  // Anywhere in the argument, without marking a whole heredoc.
  const span = contains(attribute.nameSpan, offset) ? attribute.nameSpan : { start: offset, end: offset };
  return { ...span, markdown: plain(late.message) };
}

/** The name under the cursor as an expression, with the nodes that decide its scope. */
function referenceAt(
  { offset }: Cursor,
  { nodes, attribute, blocks }: Context,
): (Span & { nodes: Node[] }) | undefined {
  const node = nodes.at(-1);
  if (!node) {
    const isLocal = blocks[0]?.type === 'locals' && attribute && contains(attribute.nameSpan, offset);
    return isLocal ? { ...attribute.nameSpan, nodes: [attribute.value] } : undefined;
  }
  if (node.kind === 'for' || node.kind === 'loop') {
    const name = [node.keyName, node.valueName].find((bound) => bound && contains(bound, offset));
    return name && { ...name, nodes: [...nodes, { ...name, kind: 'variable' }] };
  }
  if (node.kind === 'variable' && /^(?:var|local|module)$/.test(node.name) && nodes.at(-2)?.kind === 'attribute') {
    return { ...nodes.at(-2)!, nodes: nodes.slice(0, -1) };
  }
  return /^(?:variable|attribute|index|splat)$/.test(node.kind) ? { ...node, nodes } : undefined;
}

function referenceHover(cursor: Cursor, contexts: Context[]): Hover | undefined {
  const reference = referenceAt(cursor, contexts[0]!);
  if (!reference) return undefined;
  const { start, end, nodes } = reference;
  const node = nodes.at(-1) as Expression;
  const valueIn = ({ outerScope }: Context): Value => evaluate(node, scopeInside(outerScope, nodes));
  const callOf = ({ outerScope }: Context): string => JSON.stringify(outerScope.template?.call);
  const withValues = contextsAt(cursor, 'values');
  const sections = contexts.flatMap((context) => {
    const value = valueIn(withValues.find((other) => callOf(other) === callOf(context)) ?? context);
    const type = [valueIn(context), value].map(typeOf).find(({ kind }) => kind !== 'any');
    const isPassed = node.kind === 'variable' && !loopNames(nodes).some(({ name }) => name === node.name);
    const passed = isPassed ? wherePassed(context, node.name) : undefined;
    if (!type && !passed) return [];
    const lines = [codeBlock(`${cursor.source.text.slice(start, end)}: ${type ? formatType(type, '') : 'any'}`)];
    if (value.kind !== 'unknown') lines.push('With defaults and tfvars:', codeBlock(formatValue(value)));
    if (passed) {
      const file = relativePath(path.dirname(cursor.source.path), passed.file);
      lines.push(plain(`From the call at ${file}:${placeOf(passed, cursor.workspace).range.start.line + 1}`));
    }
    return lines.join('\n\n');
  });
  return sections.length ? { start, end, markdown: [...new Set(sections)].join('\n\n---\n\n') } : undefined;
}

function pathHover(cursor: Cursor, { nodes }: Context): Hover | undefined {
  const call = fileCallAround(nodes, 0);
  const lines = (call ? filesReadBy(cursor, call) : []).map((use) => {
    const file = relativePath(path.dirname(cursor.source.path), use.path!);
    const names = [...new Set(namesExpected(use).map(({ name }) => name))];
    return plain(use.render ? `Renders ${file}, which uses ${names.join(', ') || 'no variables'}.` : `Reads ${file}.`);
  });
  return lines.length ? { ...call!.args[0]!, markdown: lines.slice(0, 20).join('\n\n') } : undefined;
}

/** The declared type of what a name or key sets, in a variable file, a module call or a default. */
function declaredHover({ offset, source }: Cursor, context: Context): Hover | undefined {
  const { attribute } = context;
  const variable = attribute && variableBeingSet(context, attribute);
  const toKey = downToKey(context.nodes);
  if (!variable || (!toKey && !contains(attribute.nameSpan, offset))) return undefined;
  const declared = typeInside(variable.type, toKey ?? []);
  if (!declared) return undefined;
  const { start, end } = toKey?.at(-1) ?? attribute.nameSpan;
  const type = formatType(declared.type, '');
  const lines = [codeBlock(`${source.text.slice(start, end)}: ${declared.optional ? `optional(${type})` : type}`)];
  const description = !toKey && constantString(attributeOf(variable.block, 'description')?.value);
  if (description) lines.push(plain(description));
  return { start, end, markdown: lines.join('\n\n') };
}
