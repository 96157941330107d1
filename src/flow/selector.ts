import { attributeOf } from '../hcl/tree.ts';
import type { Declaration } from '../module/module.ts';
import type { AttributePath } from './address.ts';

/** Any element, however many lists deep: what is left of an index after flatten(). */
export const anyDepth = Symbol('any depth');
/** The part of a value that we are after. `undefined` stands for any key or element. */
export type Selector = (string | undefined | typeof anyDepth)[];

export const named = (step: Selector[number]): string | undefined => (step === anyDepth ? undefined : step);
export const flattened = (selector: Selector): Selector => selector.filter((step) => step !== anyDepth);
/** The selector for one element of a list. */
export const inside = (selector: Selector): Selector => (selector[0] === anyDepth ? selector : selector.slice(1));

/** Takes a repeated block's instance key off the front of a selector, spelt as an address has it. */
export function splitKey(
  declaration: Declaration | undefined,
  selector: Selector,
): { key?: string; path: AttributePath } {
  const steps = (rest: Selector): AttributePath => flattened(rest).map(named);
  const has = (name: string): boolean => Boolean(declaration && attributeOf(declaration.block, name));
  if (!has('count') && !has('for_each')) return { path: steps(selector) };
  const key = named(selector[0]);
  return { key: key === undefined || has('count') ? key : JSON.stringify(key), path: steps(selector.slice(1)) };
}
