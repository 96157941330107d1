export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Node 20 has no Map.groupBy. */
export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** For a message: `a, b and 3 more`. */
export function listOf(names: string[], limit = 5): string {
  const unique = [...new Set(names)];
  return unique.slice(0, limit).join(', ') + (unique.length > limit ? ` and ${unique.length - limit} more` : '');
}
