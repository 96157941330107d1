import type { Attribute } from '../hcl/syntax.ts';
import { freeVariables } from '../hcl/variables.ts';
import { walk } from '../hcl/tree.ts';
import { memoize } from '../module/memoize.ts';
import type { Rule } from './rule.ts';

const localsUsedBy = memoize(({ value }: Attribute): string[] => {
  const free = new Set<unknown>(freeVariables(value).filter(({ name }) => name === 'local'));
  const names: string[] = [];
  if (free.size)
    walk(value, (node) => void (node.kind === 'attribute' && free.has(node.target) && names.push(node.name)));
  return names;
});

export const localCycle: Rule = {
  id: 'local-cycle',
  summary: 'Local values depend on each other in a circle.',
  *checkModule({ locals }) {
    const done = new Set<string>();
    const reported = new Set<string>();
    // Depth first without recursion: a chain of locals may be longer than the stack.
    const trail = new Map<string, string[]>();
    const stack: string[] = [];
    const enter = (name: string): void => {
      trail.set(name, [...localsUsedBy(locals.get(name)!.attribute)]);
      stack.push(name);
    };
    for (const start of locals.keys()) {
      if (!done.has(start)) enter(start);
      while (stack.length) {
        const current = stack.at(-1)!;
        const next = trail.get(current)!.pop();
        if (next === undefined) {
          trail.delete(stack.pop()!);
          done.add(current);
        } else if (!trail.has(next)) {
          if (locals.has(next) && !done.has(next)) enter(next);
        } else if (!reported.has(next) && !reported.has(current)) {
          const cycle = stack.slice(stack.lastIndexOf(next));
          for (const name of cycle) reported.add(name);
          const { file, attribute } = locals.get(next)!;
          const steps = [
            ...cycle.slice(0, 8).map((name) => `local.${name}`),
            ...(cycle.length > 8 ? ['...'] : []),
            `local.${next}`,
          ];
          yield {
            severity: 'error',
            location: { file: file.path, start: attribute.nameSpan.start, end: attribute.nameSpan.end },
            message: `local.${next} depends on itself, so Terraform will stop. The cycle is ${steps.join(' -> ')}. Break it, for example by giving the shared part a local of its own.`,
          };
        }
      }
    }
  },
};
