import type { Location } from '../../module/files.ts';
import { fromJson, isUnknown, scalar, simplePattern, splitText, stringOf, toJson } from '../data.ts';
import { escaped } from '../shell/patterns.ts';
import * as t from '../text.ts';
import { append, assign, callClosure, evaluate, repeat } from './evaluate.ts';
import { printed, someOf, type Groovy, type Value } from './state.ts';
import { runClosures } from './steps.ts';
import type { Call, Node } from './syntax.ts';

const CHANGES_TARGET = /^(?:add|addAll|put\w*|set|insert|push|pop|remove\w*|retainAll|clear|append|leftShift)$/;

export function callMethod(g: Groovy, node: Call, targetNode: Node): Value | undefined {
  const { name } = node;
  const at = g.at(node);
  const target = evaluate(g, targetNode);
  const args = node.args.map((argument) => evaluate(g, argument));
  const [first] = args;
  const change = (after: Value): undefined => void assign(g, targetNode, g.replace(target, after));
  const owner = t.flat(g.text(targetNode));
  if (name === 'toJson' && first && owner.endsWith('JsonOutput')) return stringOf(toJson(first, at));
  if (name === 'prettyPrint' || name === 'toPrettyString') return indented(first ?? target, at);
  if (name === 'format' && owner === 'String') return formatted(args, at);
  if (name === 'append' && target.kind === 'string' && first && args.length === 1)
    return append(g, targetNode, target, printed(first, at));
  if (name === 'put' && target.kind === 'map' && args[1] && t.known(printed(first!, at))) {
    return change({ kind: 'map', entries: new Map(target.entries).set(t.flat(printed(first!, at)), args[1]) });
  }
  if (name === 'parseText' && first?.kind === 'string') return fromJson(first.text, at);
  if (name === 'call' && target.kind === 'closure') return callClosure(g, target, args);
  if (CHANGES_TARGET.test(name) || (name === 'replaceAll' && target.kind !== 'string')) {
    const added =
      name === 'add' && args.length === 1
        ? args
        : name === 'addAll' && first?.kind === 'list'
          ? first.items
          : undefined;
    return change(
      target.kind === 'list' && added ? { ...target, items: [...target.items, ...added] } : g.unknown(targetNode),
    );
  }
  if (node.spreads) {
    const items =
      target.kind === 'list' &&
      target.items.map(
        (item) => (item.kind === 'string' && stringMethod(item.text, name, args, at)) || g.unknown(node),
      );
    return items ? { ...target, kind: 'list', items } : undefined;
  }
  if (name === 'toString') return stringOf(printed(target, at));
  if (target.kind === 'list' || target.kind === 'map') return collectionMethod(g, target, name, args, node);
  if (!/^(?:each\w*|collect\w*|find\w*|times|any|every|inject|sort)$/.test(name)) runClosures(g, args);
  else repeat(g, node, () => runClosures(g, args));
  return target.kind === 'string' ? stringMethod(target.text, name, args, at) : undefined;
}

function indented(json: Value, at: Location): Value | undefined {
  if (json.kind !== 'string') return undefined;
  const data = fromJson(json.text, at);
  return data ? stringOf(toJson(data, at, '')) : json;
}

/** `String.format` and `sprintf`, for formats that use only `%s` and `%d`. */
export function formatted([pattern, ...rest]: Value[], at: Location): Value | undefined {
  if (pattern?.kind !== 'string' || /%[^sd]|\uFFFC/.test(t.flat(pattern.text).replaceAll('%%', ''))) return undefined;
  return stringOf(
    t.replace(pattern.text, /%[sd%]/g, ([match], matched) => {
      const value = match === '%%' ? undefined : rest.shift();
      return value ? printed(value, at) : t.respell(matched, '%');
    }),
  );
}

function stringMethod(text: t.Text, name: string, args: Value[], at: Location): Value | undefined {
  const [first, second] = args.map((argument) => printed(argument, at));
  const plain = t.known(first);
  switch (name) {
    case 'trim':
    case 'strip':
      return stringOf(t.trim(text));
    case 'stripIndent': {
      const indent = Math.min(...(t.flat(text).match(/^ *(?=\S)/gm) ?? ['']).map(({ length }) => length));
      return stringOf(t.replace(text, new RegExp(`^ {0,${indent}}`, 'gm'), () => []));
    }
    case 'stripMargin':
      return first ? undefined : stringOf(t.replace(text, /^[ \t]*\|/gm, () => []));
    case 'toLowerCase':
    case 'toUpperCase':
      return stringOf(t.mapCharacters(text, (characters) => characters[name]()));
    case 'split':
      return splitText(text, first ? simplePattern(plain) : /\s+/g);
    case 'tokenize':
      return splitText(text, first ? simplePattern(plain && `[${escaped(plain)}]`) : /\s+/g);
    case 'readLines':
      return splitText(text, /\n/g);
    case 'concat':
      return first && stringOf([...text, ...first]);
    case 'toInteger':
      return /^[1-9]\d*$/.test(t.flat(text)) ? { kind: 'scalar', text } : undefined;
    case 'replace':
    case 'replaceAll': {
      const pattern = name === 'replace' ? plain && new RegExp(escaped(plain), 'g') : simplePattern(plain);
      const isPlain = second && (name === 'replace' || !/[$\\]/.test(t.flat(second)));
      const isOpen = text.some(({ hole }) => hole && (hole.holds !== 'word' || t.flat(second ?? []).includes('"')));
      return pattern && isPlain && !isOpen ? stringOf(t.replace(text, pattern, () => second)) : undefined;
    }
  }
  return undefined;
}

/** `inspect()`: Groovy source, whose strings have single quotes. */
function inspected(value: Value, at: Location): Value {
  const quote = t.literal("'", at);
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => inspected(item, at)) };
  if (value.kind === 'map')
    return {
      kind: 'map',
      entries: new Map([...value.entries].map(([key, item]) => [`'${key}'`, inspected(item, at)])),
    };
  return value.kind === 'string' ? stringOf([...quote, ...value.text, ...quote]) : value;
}

const leaves = (value: Value): Value[] => (value.kind === 'list' ? value.items.flatMap(leaves) : [value]);

function collectionMethod(
  g: Groovy,
  target: Value & { kind: 'list' | 'map' },
  name: string,
  args: Value[],
  node: Call,
): Value | undefined {
  const at = g.at(node);
  const [first] = args;
  const isSample = target.kind === 'list' && target.isSample;
  const keys = target.kind === 'map' ? [...target.entries.keys()].map((key) => stringOf(t.literal(key, at))) : [];
  const items = target.kind === 'list' ? target.items : [...target.entries.values()];
  const visit = (item: Value, index: number): Value => {
    const takesPair = first?.kind === 'closure' && (first.node.parameters?.length ?? 1) > 1;
    const key = keys[index];
    const entry: Value[] = !key
      ? [item]
      : takesPair
        ? [key, item]
        : [
            {
              kind: 'map',
              entries: new Map([
                ['key', key],
                ['value', item],
              ]),
            },
          ];
    return callClosure(g, first, name === 'eachWithIndex' ? [...entry, scalar(index, at)] : entry) ?? g.unknown(node);
  };
  switch (name) {
    case 'each':
    case 'eachWithIndex':
      items.forEach(visit);
      return target;
    case 'collect':
      return { kind: 'list', items: first ? items.map(visit) : items, isSample };
    case 'collectEntries': {
      const maps = items.map(visit).map((entry): Value => {
        const [key, value] = entry.kind === 'list' && !entry.isSample ? entry.items : [];
        const name = key && t.known(printed(key, at));
        return name && value ? { kind: 'map', entries: new Map([[name, value]]) } : entry;
      });
      const isKnown = maps.every((map) => map.kind === 'map');
      return isKnown ? { kind: 'map', entries: new Map(maps.flatMap((map) => [...map.entries])) } : undefined;
    }
    case 'join':
      return stringOf(
        g.trace.bounded(
          t.join(
            items.map((item) => printed(item, at)),
            first ? printed(first, at) : [],
          ),
        ),
      );
    case 'inspect':
      return stringOf(printed(inspected(target, at), at));
    case 'keySet':
      return { kind: 'list', items: keys };
    case 'values':
      return { kind: 'list', items };
    case 'get':
      return target.kind === 'map' && first && !isUnknown(first)
        ? target.entries.get(t.flat(printed(first, at)))
        : undefined;
    case 'size':
      return isSample ? undefined : scalar(items.length, at);
    case 'findAll':
    case 'grep':
    case 'take':
    case 'drop':
    case 'tail':
    case 'minus':
      return target.kind === 'list' ? someOf(target) : undefined;
    // The order of the elements does not change how they are quoted.
    case 'toUnique':
    case 'sort':
    case 'toSorted':
    case 'reverse':
    case 'unique':
    case 'toSet':
      return target.kind === 'list' ? { ...target, isSample: true } : undefined;
    case 'flatten':
      return items.some((item) => isUnknown(item) && !isSample)
        ? undefined
        : { kind: 'list', items: items.flatMap(leaves), isSample };
    case 'toList':
    case 'toArray':
      return target;
  }
  repeat(g, node, () => runClosures(g, args));
  return undefined;
}
