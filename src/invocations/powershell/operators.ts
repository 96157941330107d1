import { isUnknown, simplePattern, splitText, stringOf } from '../data.ts';
import { escaped } from '../shell/patterns.ts';
import * as t from '../text.ts';
import { assign, evaluate, keyOf } from './evaluate.ts';
import { itemsOf, printed, type PowerShell, type Value } from './state.ts';
import type { Node } from './syntax.ts';

const replaced = (text: t.Text, pattern: RegExp | undefined, by: t.Text): Value | undefined =>
  pattern && t.known(text) !== undefined ? stringOf(t.replace(text, pattern, () => by)) : undefined;

export function operate(ps: PowerShell, node: Extract<Node, { kind: 'operation' }>): Value | undefined {
  const { operator, operands } = node;
  const at = ps.at(node);
  const [left, right] = operands.map((operand) => evaluate(ps, operand)) as [Value, Value?];
  const text = (value: Value | undefined): t.Text => (value ? printed(value, at) : []);
  switch (operator) {
    case '++':
    case '--':
      return void assign(ps, operands[0]!, ps.unknown(node));
    case ',':
      return { kind: 'list', items: [left] };
    case '[ordered]':
    case '[pscustomobject]':
    case '[hashtable]':
      return left;
    case '[string]':
      return stringOf(text(left));
    case '[string[]]':
    case '[array]':
      return isUnknown(left) ? undefined : { kind: 'list', items: itemsOf(left) };
    case '-join':
      return stringOf(ps.trace.bounded(t.join(itemsOf(left).map(text), text(right))));
    case '-split':
      return right && splitText(text(left), simplePattern(t.known(text(right))), true);
    case '-replace': {
      const [pattern, by] = right ? itemsOf(right).map(text) : [];
      const isPlain = left.kind === 'string' && !t.flat(by ?? []).includes('$');
      return isPlain ? replaced(left.text, simplePattern(t.known(pattern)), by ?? []) : undefined;
    }
    case '-f': {
      if (!right || /\{\d+[:,]/.test(t.flat(text(left)))) return undefined;
      const fill = ([match, index]: RegExpExecArray, matched: t.Text): t.Text =>
        index ? text(itemsOf(right)[Number(index)]) : t.respell(matched, match[0]!);
      return stringOf(t.replace(text(left), /\{\{|\}\}|\{(\d+)\}/g, fill));
    }
    case '+':
      if (!right || left.kind === 'scalar' || (isUnknown(left) && right.kind !== 'string')) return undefined;
      if (left.kind === 'list') return { kind: 'list', items: [...left.items, ...itemsOf(right)].slice(0, 1000) };
      if (left.kind === 'map')
        return right.kind === 'map'
          ? { kind: 'map', entries: new Map([...left.entries, ...right.entries]) }
          : undefined;
      return stringOf(ps.trace.bounded([...text(left), ...text(right)]));
  }
  return undefined;
}

/** A property, an element or a method's result. */
export function member(ps: PowerShell, node: Extract<Node, { kind: 'member' }>): Value | undefined {
  const at = ps.at(node);
  const [target, key] = [evaluate(ps, node.target), keyOf(ps, node.key)];
  if (target.kind === 'map' && /^(?:keys|getenumerator)$/i.test(key ?? '')) {
    const items = [...target.entries].map(([name, value]): Value => {
      const text = stringOf(t.literal(name, at));
      return node.args ? { kind: 'map', entries: new Map(Object.entries({ key: text, name: text, value })) } : text;
    });
    return { kind: 'list', items };
  }
  if (!node.args) {
    if (target.kind === 'map')
      return [...target.entries].find(([name]) => name.toLowerCase() === key?.toLowerCase())?.[1];
    if (target.kind === 'string' && key?.toLowerCase() === 'path') return target;
    return target.kind === 'list' && !target.isSample && /^-?\d+$/.test(key ?? '')
      ? target.items.at(Number(key))
      : undefined;
  }
  const [first = [], second = []] = node.args.map((argument) => printed(evaluate(ps, argument), at));
  const method = key?.toLowerCase();
  const pattern = t.known(first) ? new RegExp(escaped(t.flat(first)), 'g') : undefined;
  if (method === 'setenvironmentvariable' && pattern) {
    return void ps.env.set(t.flat(first), { ...t.wordOf(second, at), name: t.respell(first, t.flat(first))[0] });
  }
  if (target.kind === 'list' || target.kind === 'map') {
    if (/^(?:add|remove|insert|clear)/.test(method ?? '')) assign(ps, node.target, ps.unknown(node.target));
    return undefined;
  }
  const text = printed(target, at);
  switch (method) {
    case 'tostring':
      return node.args.length ? undefined : stringOf(text);
    case 'trim':
      return node.args.length ? undefined : stringOf(t.trim(text));
    case 'tolower':
    case 'tolowerinvariant':
      return stringOf(t.mapCharacters(text, (characters) => characters.toLowerCase()));
    case 'split':
      return splitText(text, pattern, true);
    case 'replace':
      return replaced(text, pattern, second);
  }
  return undefined;
}
