import type { Data } from './data.ts';
import * as t from './text.ts';
import type { Process } from './trace.ts';

const MAX_NAMES = 1000;

/** The conditions of a step, which are not evaluated. The step may so never run with the value of a name in them. */
export class Conditions {
  constructor(private readonly names = new Set<string>()) {}

  and(source: string | undefined): Conditions {
    const added = source
      ?.toLowerCase()
      .match(/[\w-]+/g)
      ?.filter((name) => !this.names.has(name));
    return added?.length && this.names.size < MAX_NAMES ? new Conditions(new Set([...this.names, ...added])) : this;
  }

  /** A collection is only ever tested for being there, so it stays known. */
  hides(name: string, value: t.Text): boolean {
    return this.names.has(name.toLowerCase()) && !/["[{]/.test(t.flat(value));
  }

  known(name: string, value: Data | undefined): Data | undefined {
    return value && 'text' in value && this.hides(name, value.text) ? undefined : value;
  }

  /** The same variables, with the tested ones unknown. */
  over(env: Process['env']): Process['env'] {
    if (!this.names.size) return env;
    const open = (name: string, { name: at, site }: t.Word): t.Word => ({
      ...t.unknownWord(`$${name}`, site.location),
      name: at,
    });
    return new Map(Array.from(env, ([name, word]) => [name, this.hides(name, word.text) ? open(name, word) : word]));
  }
}
