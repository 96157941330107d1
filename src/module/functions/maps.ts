import { convert } from '../convert.ts';
import { memberOf } from '../evaluation/access.ts';
import { anyElement, elementsOf, expand, mappingOf, type Element } from '../evaluation/elements.ts';
import { raise } from '../evaluation/scope.ts';
import { oneOf, resultOf } from '../evaluation/unknowns.ts';
import { ANY, STRING, type Type } from '../types.ts';
import { kindOf, list, textOf, typeOf, UNKNOWN, type Value } from '../value.ts';
import type { Builtins, Implementation } from './function.ts';
import { itemsOf, someOf } from './lists.ts';

const MAP: Type = { kind: 'map', element: ANY };

const merge: Implementation = (args, scope) => {
  const elements: Element[] = [];
  const samples: Value[] = [];
  let exact = true;
  for (const argument of args) {
    if (argument.kind === 'null') continue;
    const known = expand(scope, argument);
    if (!known || !('entries' in known)) {
      exact = false;
      samples.push(anyElement(scope, argument).value);
      continue;
    }
    for (const element of elementsOf(known)) {
      // An unknown object may be null, and then leaves earlier entries as they are.
      const earlier =
        argument.kind === 'unknown' && elements.findLast(({ key }) => textOf(key) === textOf(element.key));
      elements.push(earlier ? { ...element, value: oneOf(scope, [earlier.value, element.value]) } : element);
      samples.push(element.value);
    }
  }
  return (exact ? mappingOf('object', elements) : undefined) ?? someOf(scope, MAP, samples, args, 'merge');
};

/** The default of `lookup()` takes the type of a map's elements, so that `[]` may be a set. */
function asElementOf(map: Value, fallback: Value): Value {
  const type = typeOf(map);
  if (type.kind !== 'map' || !('items' in fallback)) return fallback;
  const { kind } = type.element;
  if (kind !== 'set' && kind !== 'list') return { ...fallback, mayBeSet: true };
  return convert(fallback, { kind, element: ANY }).value ?? UNKNOWN;
}

const lookup: Implementation = ([map, key, fallback], scope, node) => {
  if (!key || !/^(?:map|object|any)$/.test(kindOf(map!))) return undefined;
  const member = memberOf(scope, map!, key, node);
  if (member && map!.kind !== 'unknown') scope.evaluator.observer?.found?.(node);
  if (!member && !fallback) raise(scope, { kind: 'not-held', node, target: map!, key });
  const isSure =
    textOf(key) !== undefined && kindOf(map!) !== 'any' && (map!.kind !== 'unknown' || kindOf(map!) === 'object');
  if (!member || !fallback || isSure) return member ?? (fallback && asElementOf(map!, fallback));
  if (member.kind !== 'unknown' && scope.evaluator.world) return member;
  return { ...oneOf(scope, [member, fallback]), id: member.kind === 'unknown' ? member.id : undefined };
};

const zipmap: Implementation = (args, scope, node) => {
  const [keys, values] = args.map((argument) => itemsOf(scope, argument));
  if (!keys || !values) return args[1] && someOf(scope, MAP, [anyElement(scope, args[1]).value], args, 'zipmap');
  if (keys.length === values.length)
    return mappingOf(
      'object',
      keys.map((key, i) => ({ key, value: values[i]! })),
    );
  raise(scope, { kind: 'unequal-lengths', node, keys: keys.length, values: values.length });
  return undefined;
};

function side(part: keyof Element): Implementation {
  return (args, scope) => {
    const known = expand(scope, args[0], 'map');
    if (known) return list(elementsOf(known).map((element) => element[part]));
    const type: Type = { kind: 'list', element: part === 'key' ? STRING : ANY };
    return part === 'key'
      ? resultOf(scope, type, args)
      : someOf(scope, type, [anyElement(scope, args[0]!).value], args);
  };
}

export const mapFunctions = (): Builtins => ({
  merge: { type: MAP, run: merge },
  lookup: { type: ANY, run: lookup },
  zipmap: { type: MAP, run: zipmap },
  keys: { type: ANY, run: side('key') },
  values: { type: ANY, run: side('value') },
  tomap: { type: MAP, run: ([value]) => convert(value!, MAP).value },
});
