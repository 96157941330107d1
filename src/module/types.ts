import type { Expression } from '../hcl/syntax.ts';
import { constantString } from '../hcl/tree.ts';

export type Type =
  | { kind: 'any' | 'string' | 'number' | 'bool' }
  | { kind: 'list' | 'set' | 'map'; element: Type }
  | { kind: 'tuple'; elements: Type[] }
  | { kind: 'object'; attributes: Map<string, AttributeType> };

export interface AttributeType {
  type: Type;
  optional?: boolean;
  /** The second argument of `optional()`. */
  default?: Expression;
  /** The attribute's name in the type constraint. */
  key?: Expression;
}

export const ANY: Type = { kind: 'any' };
export const STRING: Type = { kind: 'string' };
export const NUMBER: Type = { kind: 'number' };
export const BOOL: Type = { kind: 'bool' };

const NAMED = new Map<string, Type>([
  ['string', STRING],
  ['number', NUMBER],
  ['bool', BOOL],
  ['list', { kind: 'list', element: ANY }],
  ['map', { kind: 'map', element: ANY }],
]);

/** Reads a type constraint. Whatever is not a valid one is `any`. */
export function typeFrom(node: Expression): Type {
  if (node.kind === 'parentheses') return typeFrom(node.inner);
  if (node.kind !== 'call')
    return NAMED.get(node.kind === 'variable' ? node.name : (constantString(node) ?? '')) ?? ANY;
  const { name } = node;
  const [argument] = node.args;
  if (argument && (name === 'list' || name === 'set' || name === 'map')) {
    return { kind: name, element: typeFrom(argument) };
  }
  if (name === 'tuple' && argument?.kind === 'tuple') return { kind: name, elements: argument.items.map(typeFrom) };
  if (name !== 'object' || argument?.kind !== 'object') return ANY;
  const attributes = new Map<string, AttributeType>();
  for (const { key, value } of argument.items) {
    const optional = value.kind === 'call' && value.name === 'optional';
    const [type, fallback] = optional ? value.args : [value];
    attributes.set(constantString(key) ?? '', { type: type ? typeFrom(type) : ANY, optional, default: fallback, key });
  }
  return { kind: 'object', attributes };
}

/** A type as it is written. With `indent`, each attribute gets a line of its own. */
export function formatType(type: Type, indent?: string): string {
  if ('element' in type) return `${type.kind}(${formatType(type.element, indent)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map((item) => formatType(item, indent)).join(', ')}])`;
  if (type.kind !== 'object') return type.kind;
  const inner = indent === undefined ? undefined : `${indent}  `;
  const members = [...type.attributes].map(([name, { type, optional }]) =>
    optional ? `${name} = optional(${formatType(type, inner)})` : `${name} = ${formatType(type, inner)}`,
  );
  if (!members.length) return 'object({})';
  if (inner === undefined) return `object({ ${members.join(', ')} })`;
  return `object({\n${members.map((member) => `${inner}${member}\n`).join('')}${indent}})`;
}
