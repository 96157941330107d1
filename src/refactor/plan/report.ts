import { listOf } from '../../flow/lists.ts';
import { movedBlocks } from '../moved-blocks.ts';
import type { Collision, PlanReview } from './review.ts';

function describeCollision({ destroyed, created, alsoCreated, attribute, value }: Collision): string {
  const claim = `${attribute} = ${value === undefined ? '(sensitive)' : JSON.stringify(value)}`;
  if (alsoCreated)
    return `${created} and ${alsoCreated} are both created with ${claim}. One will fail, or overwrite the other.`;
  if (destroyed === created) {
    return `${created} is replaced with create_before_destroy, but keeps ${claim}. The create will find the name taken.`;
  }
  return `${destroyed} is destroyed and ${created} is created, both with ${claim}. Terraform does not order them: the create fails, or the destroy removes the new object.`;
}

function describeUnpaired({ unpaired }: PlanReview): string[] {
  if (unpaired.length === 0) return [];
  return [`Still destroyed, as no create is clearly the same object: ${listOf(unpaired, 10)}.`];
}

/** The blocks, with all else as comments, so that the whole text can go into a configuration. */
export function renderReview(review: PlanReview): string {
  const { moves, collisions } = review;
  const notes = [
    ...collisions.map((collision) => `Collision: ${describeCollision(collision)}`),
    ...review.unsure.map(
      ({ from, to, provider }) =>
        `${from} looks renamed to ${to}, but may belong to the provider block ${provider}. Add a moved block only if it does not.`,
    ),
    ...describeUnpaired(review),
  ];
  if (moves.length + collisions.length + review.unsure.length === 0)
    notes.unshift('No renames and no name collisions in this plan.');
  return [notes.map((note) => `# ${note}\n`).join(''), movedBlocks(moves)].filter(Boolean).join('\n');
}
