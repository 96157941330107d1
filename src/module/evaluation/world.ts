import type { Unknown } from '../value.ts';

export type Constant = string | number | boolean | null;
export type Comparison = '==' | '<' | '>';

interface Constraint {
  comparison: Comparison;
  constant: Constant;
  holds: boolean;
}

export interface Decision {
  choice: number;
  options: number;
  /** The choice in words, such as "var.ports has 2 elements". */
  says?: string;
}

const LENGTHS = [2, 1, 3, 0];
const OTHER = Symbol('any other value');

function satisfies(value: Constant | typeof OTHER, comparison: Comparison, constant: Constant): boolean {
  if (comparison === '==') return value === constant;
  if (typeof value !== 'number' || typeof constant !== 'number') return false;
  return comparison === '<' ? value < constant : value > constant;
}

/**
 * One supposition about the unknowns: which conditions hold, and how long each collection is. It is made up as the
 * evaluation asks, and never contradicts itself, so that a template renders in it as one plain string.
 */
export class World {
  readonly decisions = new Map<string, Decision>();
  /** When set, it answers only what it has already decided. */
  frozen = false;
  private readonly constraints = new Map<string, Constraint[]>();

  constructor(
    /** Picks an option for a new decision, the `ordinal`th of this world. */
    private readonly pick: (key: string, options: number, ordinal: number) => number,
    /** The ids of collections that the code tests for emptiness. Worlds of one search share it. */
    readonly testedForEmpty = new Set<string>(),
  ) {}

  choose(key: string, options: number, say?: (choice: number) => string): number | undefined {
    let decision = this.decisions.get(key);
    if (!decision && !this.frozen) {
      const choice = this.pick(key, options, this.decisions.size);
      this.decisions.set(key, (decision = { choice, options, says: say?.(choice) }));
    }
    return decision?.choice;
  }

  test(id: string, comparison: Comparison, constant: Constant): boolean | undefined {
    if (constant === false) {
      const isTrue = this.test(id, '==', true);
      return isTrue === undefined ? undefined : !isTrue;
    }
    const known = this.constraints.get(id) ?? [];
    const samples = [...known.map((constraint) => constraint.constant), constant]
      .flatMap<Constant | typeof OTHER>((near) =>
        typeof near === 'number' ? [near - 1, near, near + 1] : [near, OTHER],
      )
      .filter((sample) => this.allows(id, sample));
    const outcomes = new Set(samples.map((sample) => satisfies(sample, comparison, constant)));
    if (outcomes.size < 2) return outcomes.has(true);
    // The first option is the full one: switched on, set, not empty.
    const holdsIn = (choice: number): boolean => (choice === 0) === (constant === true || comparison === '>');
    const claim = `${{ '==': '', '<': 'below ', '>': 'above ' }[comparison]}${JSON.stringify(constant)}`;
    const choice = this.choose(
      `${id} is ${claim}`,
      2,
      (made) => `${id} is ${holdsIn(made) ? claim : claim === 'true' ? 'false' : `not ${claim}`}`,
    );
    if (choice === undefined) return undefined;
    const holds = holdsIn(choice);
    this.suppose(id, { comparison, constant, holds });
    return holds;
  }

  suppose(id: string, constraint: Constraint): void {
    this.constraints.set(id, [...(this.constraints.get(id) ?? []), constraint]);
  }

  /** Whether what has been decided leaves room for this value. */
  allows(id: string, value: Constant | typeof OTHER): boolean {
    const constraints = this.constraints.get(id) ?? [];
    return constraints.every(({ comparison, constant, holds }) => satisfies(value, comparison, constant) === holds);
  }

  /** Two, one or three; or none, where the collection can plainly be empty. */
  lengthOf({ id, example }: Unknown): number | undefined {
    if (id === undefined) return undefined;
    const emptyByDefault =
      example && ('items' in example ? !example.items.length : 'entries' in example && !example.entries.size);

    const choice = this.choose(
      `length(${id})`,
      emptyByDefault || this.testedForEmpty.has(id) ? 4 : 3,
      (made) => `${id} ${['has two elements', 'has one element', 'has three elements', 'is empty'][made]}`,
    );
    return choice === undefined ? undefined : LENGTHS[choice];
  }

  decidedLength({ id }: Unknown): number | undefined {
    return LENGTHS[this.decisions.get(`length(${id})`)?.choice ?? -1];
  }
}
