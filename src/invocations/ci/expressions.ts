import type { Location } from '../../module/files.ts';
import { fromJson, isUnknown, stringOf, toJson, truthOf, unknown, type Data } from '../data.ts';
import { attempt, Scanner } from '../scanner.ts';
import * as t from '../text.ts';

export interface Contexts {
  /** The value of a dotted name such as `env.REGION`, if it is known. */
  lookUp(path: string[]): Data | undefined;
  /** A value as the pipeline writes it into a string. */
  print(value: Data, at: Location): t.Text;
  choose<T>(options: T[]): T;
}

/** Evaluates the inside of a `${{ … }}` of GitHub Actions or Azure Pipelines. */
export function evaluateExpression(source: string, at: Location, contexts: Contexts): t.Text | undefined {
  const s = new Scanner(source);
  const open = unknown(`\${{${source}}}`, at);
  const print = (value: Data): t.Text => contexts.print(value, at);

  const primary = (): Data => {
    const string = s.eat(/\s*'((?:[^']|'')*)'/y)?.[1];
    if (string !== undefined) return stringOf(t.literal(string.replaceAll("''", "'"), at));
    if (s.eat(/\s*\(/y)) return argumentsOf()[0] ?? open;
    const name = s.need(/\s*([\w-]+(?:\.[\w*-]+|\['[^']*'\])*)/y)[1]!;
    if (s.eat(/\(/y)) return call(name.toLowerCase(), argumentsOf()) ?? open;
    if (/^(?:true|false|\d+)$/.test(name)) return { kind: 'scalar', text: t.literal(name, at) };
    return contexts.lookUp(name.split(/\.|\['|'\]/).filter(Boolean)) ?? open;
  };
  const argumentsOf = (): Data[] => {
    const args: Data[] = [];
    while (!s.eat(/\s*\)/y)) if (!s.eat(/\s*,/y)) args.push(s.nested(() => logical(/\s*\|\|/y, true)));
    return args;
  };
  const comparison = (): Data => {
    const isNegated = s.eat(/\s*!/y);
    const left = primary();
    return (s.eat(/\s*(?:[=!]=|[<>]=?)/y) && primary()) || isNegated ? open : left;
  };
  /** `a || b` stops at the first true operand, and `a && b` at the first false one. */
  const logical = (operator: RegExp, stopsAt: boolean): Data => {
    const operands: Data[] = [];
    do operands.push(stopsAt ? logical(/\s*&&/y, false) : comparison());
    while (s.eat(operator));
    const last = operands.pop()!;
    for (const operand of operands) {
      const truth = truthOf(operand);
      if (truth === stopsAt) return operand;
      if (typeof truth !== 'boolean' && contexts.choose([false, true])) return stopsAt ? operand : stringOf([]);
    }
    return last;
  };
  const call = (name: string, [first = open, ...rest]: Data[]): Data | undefined => {
    if (name === 'tojson' || name === 'converttojson') return stringOf(toJson(first, at, ''));
    if (name === 'fromjson') return fromJson(print(first), at);
    if (name === 'lower') return stringOf(t.mapCharacters(print(first), (text) => text.toLowerCase()));
    if (name === 'format' && !isUnknown(first)) {
      return stringOf(
        t.replace(print(first), /\{\{|\}\}|\{(\d+)\}/g, ([match, index]) =>
          index ? print(rest[Number(index)] ?? open) : t.literal(match[0]!, at),
        ),
      );
    }
    // Azure takes the separator first.
    const [list, separator] = first.kind === 'list' ? [first, rest[0]] : [rest[0], first];
    if (name !== 'join' || list?.kind !== 'list') return undefined;
    return stringOf(t.join(list.items.map(print), separator ? print(separator) : t.literal(',', at)));
  };

  const value = attempt(() => logical(/\s*\|\|/y, true));
  return value && s.eat(/\s*$/y) ? print(value) : undefined;
}

export function memberOf(value: Data | undefined, path: string[]): Data | undefined {
  return path.reduce((holder, key) => (holder?.kind === 'map' ? holder.entries.get(key) : undefined), value);
}
