import { append } from '../../flow/lists.ts';
import { isRecord, isTooDeep } from './read.ts';

/** What a plan says of one object, in a form that compares equal before and after a rename. */
export interface Facts {
  /** `path=json` for each known value, with its path. Blocks share a path, as a set's order is not stable. */
  known: Map<string, string>;
  /** Paths at and under which the value is known only after apply. */
  unknown: Set<string>;
}

// The legacy SDK stores these for an argument that was left out, where a plan has null.
const isBlank = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);

export function factsOf(value: unknown, unknown?: unknown): Facts {
  const facts: Facts = { known: new Map(), unknown: new Set() };
  collect(value, unknown, '', facts);
  return facts;
}

function collect(value: unknown, unknown: unknown, path: string, facts: Facts): void {
  if (unknown === true) {
    facts.unknown.add(path);
  } else if (Array.isArray(value) && value.some((element) => typeof element === 'object')) {
    value.forEach((element, index) => collect(element, (unknown as unknown[] | undefined)?.[index], path, facts));
  } else if (isRecord(value)) {
    const marks = isRecord(unknown) ? unknown : {};
    const prefix = path && `${path}.`;
    for (const key in value) collect(value[key], marks[key], prefix + key, facts);
    for (const key in marks) if (!(key in value)) collect(undefined, marks[key], prefix + key, facts);
  } else if (Array.isArray(value)) {
    value.forEach((element: unknown, index) => facts.known.set(`${path}=${index}:${JSON.stringify(element)}`, path));
  } else if (!isBlank(value)) {
    // Providers store JSON documents with their own spacing and key order.
    const document = typeof value === 'string' ? jsonObject(value) : undefined;
    if (document) collect(document, undefined, path, facts);
    else facts.known.set(`${path}=${JSON.stringify(value)}`, path);
  }
}

function jsonObject(text: string): unknown {
  try {
    const document: unknown = /^\s*\{\s*"/.test(text) ? JSON.parse(text) : undefined;
    return isTooDeep(document) ? undefined : document;
  } catch {
    return undefined;
  }
}

function isUnknown(facts: Facts, path: string): boolean {
  for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
    if (facts.unknown.has(path.slice(0, end))) return true;
  }
  return false;
}

/** Whether the planned object could turn out to be exactly the existing one. */
function agree(planned: Facts, existing: Facts): boolean {
  for (const fact of planned.known.keys()) if (!existing.known.has(fact)) return false;
  for (const [fact, path] of existing.known) if (!planned.known.has(fact) && !isUnknown(planned, path)) return false;
  return true;
}

export const signature = (facts: Facts): string => [...facts.known.keys(), ...facts.unknown].sort().join('\n');

/** Finds the existing objects that agree with a planned one, looking only at those that share its rarest fact. */
export class FactIndex<T> {
  private readonly entries: [T, Facts][];
  private readonly byFact = new Map<string, [T, Facts][]>();
  private readonly answers = new Map<string, T[]>();

  constructor(entries: [T, Facts][]) {
    this.entries = entries;
    for (const entry of entries) for (const fact of entry[1].known.keys()) append(this.byFact, fact, entry);
  }

  /** Equal questions get the same array, so that callers can group by it. */
  agreeingWith(planned: Facts): T[] {
    let rarest = this.entries;
    for (const fact of planned.known.keys()) {
      const holders = this.byFact.get(fact) ?? [];
      if (holders.length < rarest.length) rarest = holders;
    }
    const search = (): T[] => rarest.filter(([, facts]) => agree(planned, facts)).map(([item]) => item);
    if (rarest.length < 2) return search();
    const key = signature(planned);
    if (!this.answers.has(key)) this.answers.set(key, search());
    return this.answers.get(key)!;
  }
}
