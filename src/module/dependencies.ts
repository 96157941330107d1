import type { Attribute } from '../hcl/syntax.ts';
import { walk } from '../hcl/tree.ts';
import { memoize } from './memoize.ts';
import type { Module } from './module.ts';

interface Outline {
  locals: string[];
  variables: string[];
  /** It has a key such as `["a"]` or `[0]`, which may pick an instance that a variable makes. */
  picksInstance: boolean;
  /** The number of its syntax nodes, other than text. */
  size: number;
}

export const outlineOf = memoize(({ value }: Attribute): Outline => {
  const locals: string[] = [];
  const variables: string[] = [];
  let [size, picksInstance, isShadowed] = [0, false, false];
  walk(value, (node) => {
    if (node.kind !== 'text') size++;
    if (node.kind === 'index') picksInstance ||= node.key.kind === 'template' || node.key.kind === 'literal';
    const prefix = node.kind === 'attribute' && node.target.kind === 'variable' ? node.target.name : undefined;
    if (node.kind === 'attribute' && (prefix === 'local' || prefix === 'var'))
      (prefix === 'var' ? variables : locals).push(node.name);
    if (node.kind === 'for' || node.kind === 'loop') isShadowed ||= node.valueName.name === 'local';
  });
  return { locals: isShadowed ? [] : locals, variables, picksInstance, size };
});

/** In syntax nodes, with those of the locals that it uses. */
const MAX_LIGHT = 400;

/** The local values that are too large to be worked out again for each supposition about the variables. */
export const heavyLocals = memoize(({ locals }: Module): Set<string> => {
  const isHeavy = (name: string): boolean => {
    let size = 0;
    const reached = new Set([name]);
    for (const next of reached) {
      const local = locals.get(next);
      const outline = local && outlineOf(local.attribute);
      if ((size += outline?.size ?? 0) > MAX_LIGHT) return true;
      for (const used of outline?.locals ?? []) reached.add(used);
    }
    return false;
  };
  return new Set([...locals.keys()].filter(isHeavy));
});
