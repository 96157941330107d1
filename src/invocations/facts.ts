import { known, shown, type Text } from './text.ts';
import type { Trace } from './trace.ts';

/** A question about unknown values. Without a `subject` it is never asked twice. */
export interface Question {
  subject?: string;
  equals?: string;
  negated?: boolean;
  /** The script may well fix the answer, in a way that we do not follow. So neither outcome is one to expect. */
  isOpaque?: boolean;
}

export const OPAQUE: Question = { isOpaque: true };

export type Truth = boolean | Question;

export const not = (truth: Truth): Truth =>
  typeof truth === 'boolean' ? !truth : { ...truth, negated: !truth.negated };

/** `or` when `decisive` is true, and `and` when it is false. */
export function combine(truths: Truth[], decisive: boolean): Truth {
  if (truths.includes(decisive)) return decisive;
  const open = truths.filter((truth) => typeof truth !== 'boolean');
  return open.length > 1
    ? { subject: JSON.stringify([decisive, open]), isOpaque: open.some(({ isOpaque }) => isOpaque) }
    : (open[0] ?? !decisive);
}

export function equality(left: Text, right: Text): Truth {
  const [a, b] = [known(left), known(right)];
  if (a !== undefined && b !== undefined) return a === b;
  const [subject, equals] = a === undefined ? [left, b] : [right, a];
  if (equals === '' && subject.some((piece) => piece.text && !piece.hole)) return false;
  return equals === undefined || /\$\(\(|…/.test(shown(subject)) ? OPAQUE : { subject: shown(subject), equals };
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

interface Branching<S> {
  trace: Trace;
  facts: Facts;
  ended?: unknown;
  copy(): S;
  /** Forgets whatever another way through the script leaves different. */
  blur(other: S): void;
}

/** Runs `arm` for the outcome of a test, or for both when it is unknown, and leaves one result in `state`. */
export function branch<S extends Branching<S>>(
  state: S,
  truth: Truth,
  arm: (state: S, outcome: boolean) => void,
  likely = false,
): void {
  const answer = state.facts.answer(truth);
  if (typeof answer === 'boolean') return arm(state, answer);
  const states = [true, false].map((outcome) => {
    const copy = state.copy();
    copy.facts = copy.facts.assuming(answer, outcome);
    arm(copy, outcome);
    return copy;
  });
  const chosen = state.trace.survivor(states, likely || answer.isOpaque);
  const other = states.find((candidate) => candidate !== chosen)!;
  if (answer.isOpaque && !/exit|throw/.test(String(other.ended))) chosen.blur(other);
  Object.assign(state, { ended: undefined }, chosen);
}
