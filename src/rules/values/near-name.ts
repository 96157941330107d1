import { distance } from 'fastest-levenshtein';

const plain = (name: string): string => name.toLowerCase().replace(/[-_\s'"]/g, '');

/** The candidate that a name is a misspelling of. Names that differ in a number are different names. */
export function nearName(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = plain(name);
  const sorted = (text: string): string => [...text].sort().join('');
  let best: string | undefined;
  let least = wanted.length < 4 ? 1 : wanted.length < 9 ? 2 : 3;
  for (const candidate of candidates) {
    const other = plain(candidate);
    if (other.replace(/\D/g, '') !== wanted.replace(/\D/g, '') || isOpposite(wanted, other)) continue;
    const edits = distance(wanted, other);
    // Two letters that have changed places are one slip.
    const slips = edits === 2 && sorted(wanted) === sorted(other) ? 1 : edits;
    if (slips < least) [best, least] = [candidate, slips];
  }
  return best;
}

const isOpposite = (a: string, b: string): boolean =>
  a !== b &&
  a.replace(/min|max|src|dst|cpu|gpu|in|e(?=gress)/, '') === b.replace(/min|max|src|dst|cpu|gpu|in|e(?=gress)/, '');
