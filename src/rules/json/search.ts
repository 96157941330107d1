import { World } from '../../module/evaluation/world.ts';

/** The effort for one string, in evaluation steps: for every option once, and for combinations of options. */
const COVERAGE_BUDGET = 100_000;
const COMBINATION_BUDGET = 10_000;

interface Plan {
  /** The choice for a decision that is not `fixed`. */
  base: (ordinal: number) => number;
  fixed: Map<string, number>;
}

/** All on, all off, and the two ways of alternating: between them, neighbours meet in every combination. */
const BASES: Plan['base'][] = [() => 0, () => 1, (ordinal) => ordinal % 2, (ordinal) => (ordinal + 1) % 2];

/**
 * Runs `visit` in different worlds: enough for each option of each decision to be taken, then combinations, nearest
 * first, while the budget lasts. So the cost is at most linear in the number of decisions. `visit` returns the steps
 * that it took, and whether it met anything worth the search.
 */
export function searchWorlds(visit: (world: World) => { steps: number; relevant: boolean }): void {
  const testedForEmpty = new Set<string>();
  const untaken: Plan[] = BASES.map((base) => ({ base, fixed: new Map<string, number>() }));
  const combinations: Plan[] = [];
  const planned = new Set<string>();
  const taken = new Set<string>();
  const seen: [string, number][][] = [];
  let [spent, relevant] = [0, false];
  for (let round = 0; ; round++) {
    const plan =
      (spent < COVERAGE_BUDGET ? untaken.shift() : undefined) ??
      (spent < COMBINATION_BUDGET ? combinations.shift() : undefined);
    if (!plan || (round === BASES.length && !relevant)) return;
    const goal = [...plan.fixed].at(-1);
    if (goal && spent >= COMBINATION_BUDGET && taken.has(goal.join())) continue;
    const pick = (key: string, ordinal: number): number => plan.fixed.get(key) ?? plan.base(ordinal);
    // The same answers lead to the same questions, so a world that has been visited is known beforehand.
    if (seen.some((choices) => choices.every(([key, choice], ordinal) => pick(key, ordinal) === choice))) continue;
    const world = new World((key, options, ordinal) => Math.min(pick(key, ordinal), options - 1), testedForEmpty);
    const result = visit(world);
    spent += result.steps + 50;
    relevant ||= result.relevant;
    if (!world.decisions.size) return;
    const choices = [...world.decisions].map(([key, { choice }]): [string, number] => [key, choice]);
    const signature = choices.join();
    if (seen.some((other) => other.length === choices.length && other.join() === signature)) continue;
    seen.push(choices);
    for (const choice of choices) taken.add(choice.join());
    if (!result.relevant && goal) continue;
    for (const [key, { choice, options }] of world.decisions) {
      const count = key.startsWith('length(') && testedForEmpty.has(key.slice(7, -1)) ? 4 : options;
      for (let other = 0; other < count; other++) {
        const name = [key, other].join();
        const isNew = !taken.has(name) && !planned.has(name);
        if (other === choice || plan.fixed.has(key) || (!isNew && combinations.length > 500)) continue;
        planned.add(name);
        (isNew ? untaken : combinations).push({ base: plan.base, fixed: new Map([...plan.fixed, [key, other]]) });
      }
    }
  }
}
