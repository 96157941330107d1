import { outlineOf } from '../module/dependencies.ts';
import type { Rule } from './rule.ts';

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
      trail.set(name, [...outlineOf(locals.get(name)!.attribute).locals]);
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
