import { attributeOf, constantString } from '../hcl/tree.ts';
import type { Module } from './module.ts';
import { blocksOfType } from './providers.ts';

/** Whether `required_version` allows only releases before `major.minor.0`. */
export function requiresBefore(module: Module, major: number, minor: number): boolean {
  const clauses = blocksOfType(module, 'terraform').flatMap(
    ({ block }) => constantString(attributeOf(block, 'required_version')?.value)?.split(',') ?? [],
  );
  return clauses.some((clause) => {
    const [, operator, first, second = '0', third] =
      /^\s*(<=?|=|~>|)\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(clause) ?? [];
    // `~> 1.2` allows any later 1.x.
    const highest = operator === '~>' && !third ? Infinity : Number(second);
    const order = Number(first) - major || highest - minor;
    return first !== undefined && (order < 0 || (order === 0 && operator === '<' && !Number(third)));
  });
}
