import { known, shown, type Text } from './text.ts';
import type { Trace } from './trace.ts';

/** A question about unknown values. Without a `subject` it is never asked twice. */
export interface Question {
  subject?: string;
  equals?: string;
  negated?: boolean;
}

export type Truth = boolean | Question;

export const not = (truth: Truth): Truth =>
  typeof truth === 'boolean' ? !truth : { ...truth, negated: !truth.negated };

/** `or` when `decisive` is true, and `and` when it is false. */
export function combine(truths: Truth[], decisive: boolean): Truth {
  if (truths.includes(decisive)) return decisive;
  const open = truths.filter((truth) => typeof truth !== 'boolean');
  return open.length > 1 ? { subject: JSON.stringify([decisive, open]) } : (open[0] ?? !decisive);
}

export function equality(left: Text, right: Text): Truth {
  const [a, b] = [known(left), known(right)];
  if (a !== undefined && b !== undefined) return a === b;
  const [subject, equals] = a === undefined ? [left, b] : [right, a];
  if (equals === '' && subject.some((piece) => piece.text && !piece.hole)) return false;
  return equals === undefined ? {} : { subject: shown(subject), equals };
}

/** The answers assumed on one way through a script, so that two tests of the same value agree. */
export class Facts {
  constructor(private readonly answers: readonly (Question & { holds: boolean })[] = []) {}

  answer(truth: Truth): Truth {
    if (typeof truth === 'boolean' || truth.subject === undefined) return truth;
    for (const { subject, equals, holds } of this.answers) {
      if (subject !== truth.subject) continue;
      if (equals === truth.equals) return holds !== !!truth.negated;
      if (holds && equals !== undefined && truth.equals !== undefined) return !!truth.negated;
    }
    return truth;
  }

  assuming(truth: Truth, outcome: boolean): Facts {
    if (typeof truth === 'boolean' || truth.subject === undefined) return this;
    return new Facts([...this.answers.slice(-100), { ...truth, holds: outcome !== !!truth.negated }]);
  }
}

interface Branching {
  facts: Facts;
  ended?: unknown;
}

/** Runs `arm` for the outcome of a test, or for both when it is unknown, and leaves one result in `state`. */
export function branch<S extends Branching & { trace: Trace; copy(): S }>(
  state: S,
  truth: Truth,
  arm: (state: S, outcome: boolean) => void,
  likely = false,
): void {
  const answer = state.facts.answer(truth);
  if (typeof answer === 'boolean') return arm(state, answer);
  const arms = [true, false].map((outcome) => (copy: S) => {
    copy.facts = copy.facts.assuming(answer, outcome);
    arm(copy, outcome);
  });
  Object.assign(
    state,
    { ended: undefined },
    state.trace.explore(() => state.copy(), arms, likely),
  );
}
