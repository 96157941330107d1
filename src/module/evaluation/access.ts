import type { GetAttribute, Index, Span, Splat } from '../../hcl/syntax.ts';
import { dottedNames, nodesAt } from '../../hcl/tree.ts';
import { ANY } from '../types.ts';
import { elementTypes, kindOf, numberOf, string, textOf, typeOf, UNKNOWN, type Unknown, type Value } from '../value.ts';
import { anyElement, attributeOfType, elementOf, entryName, expand, partOf } from './elements.ts';
import { evaluate } from './evaluate.ts';
import { bind, boundValue, locate, maybe, raise, type Scope } from './scope.ts';
import { meets } from './shapes.ts';
import { identityOf, oneOf, resultOf } from './unknowns.ts';

/** The name under which a splat binds its element. No identifier can clash with it. */
export const SPLAT_ITEM = '*';
/** Bound while a splat takes a whole map as its one element. */
const SPLATTED_MAP = '*map';

/** `target.name` or `target[key]`. */
export function access(scope: Scope, node: GetAttribute | Index, target: Value, key: Value): Value {
  const kind = kindOf(target);
  const fail = (problem: 'no-member' | 'wrong-key'): Value => {
    raise(scope, {
      kind: problem,
      node,
      target,
      key,
      splatsMap: node.target.kind === 'item' && !!boundValue(scope, SPLATTED_MAP),
    });
    return UNKNOWN;
  };
  if (kind === 'null') {
    raise(scope, { kind: 'null-access', node });
    return UNKNOWN;
  }
  const mayBeCompound = node.kind === 'index' && kind !== 'set' && !/string|number|bool/.test(key.kind);
  if (mayBeCompound && !meets(scope, key, { node, given: node.key, shape: 'primitive' })) return UNKNOWN;
  if (
    node.kind === 'index' &&
    key.kind === 'number' &&
    target.kind === 'unknown' &&
    (kind === 'list' || kind === 'any')
  ) {
    const length = scope.evaluator.world?.decidedLength(target);
    if (key.value < 0 ? kind === 'list' : length !== undefined && key.value >= length) {
      raise(scope, { kind: 'past-end', node, index: key.value, length: length ?? 0 });
      return UNKNOWN;
    }
  }
  if (kind === 'object' || kind === 'map' || kind === 'any') {
    if (node.kind === 'attribute' && skipsInstanceKey(target, node.name)) return fail('wrong-key');
    if (key.kind === 'number' && target.kind === 'unknown' && target.member) return fail('wrong-key');
    const member = memberOf(scope, target, key, node);
    if (member && target.kind !== 'unknown') scope.evaluator.observer?.found?.(node);
    return member ?? fail('no-member');
  }
  if (node.kind === 'attribute' || (kind !== 'list' && kind !== 'tuple')) return fail('wrong-key');
  const index = numberOf(key);
  if (index === undefined && textOf(key) !== undefined) return fail('wrong-key');
  if (target.kind === 'unknown' && kind === 'list') return unknownMember(scope, target, key);
  const { items } = expand(scope, target) as { items: Value[] };
  if (index === undefined) return chooseAmong(scope, items, key);
  if (items[index]) scope.evaluator.observer?.found?.(node);
  else raise(scope, { kind: 'past-end', node, index, length: items.length });
  return items[index] ?? UNKNOWN;
}

/** Whether `module.x.name` or `aws_vpc.x.name` reads what an instance has from the map that `for_each` makes. */
function skipsInstanceKey(target: Value, name: string): boolean {
  const instance = target.kind === 'unknown' && target.type.kind === 'map' ? target.element : undefined;
  if (instance?.kind !== 'unknown' || !instance.member) return false;
  return instance.type.kind === 'object' ? instance.type.attributes.has(name) : name === 'id' || name === 'arn';
}

/** A member of an object, a map or a value of no known type. Nothing, if it surely has none by that key. */
export function memberOf(scope: Scope, target: Value, key: Value, node: Span): Value | undefined {
  const name = textOf(key);
  if (target.kind === 'unknown') {
    if (name !== undefined && target.member) return target.member(name, locate(scope, node));
    if (name !== undefined && target.type.kind === 'object') return attributeOfType(target, name);
    return unknownMember(scope, target, key);
  }
  if (!('entries' in target)) return UNKNOWN;
  const found = target.entries.get(name ?? entryName(key) ?? '\0');
  if (found || (name !== undefined && !target.unknownKeys)) return found;
  return chooseAmong(scope, [...target.entries.values()], key);
}

function unknownMember(scope: Scope, target: Unknown, key: Value): Value {
  const { world, tracksApply } = scope.evaluator;
  const name = textOf(key);
  // A supposed key of this very map leads to the value that was supposed with it.
  const own = key.kind === 'unknown' && key.id?.startsWith(`${target.id}#`) ? /#(\d+)\.key$/.exec(key.id) : null;
  const position = own ? Number(own[1]) : target.type.kind === 'map' ? undefined : numberOf(key);
  const member = elementOf(target, position);
  if (member.kind !== 'unknown' || position !== undefined) return member;
  const step = world && (name === undefined ? identityOf(key)?.replace(/.*/s, '[$&]') : `.${name}`);
  const example =
    name !== undefined && target.example && 'entries' in target.example ? target.example.entries.get(name) : undefined;
  const afterApply = member.afterApply ?? (tracksApply ? resultOf(scope, ANY, [key]).afterApply : undefined);
  return { ...member, id: partOf(target, ANY, step).id, example, afterApply };
}

/** One of some known values, picked by a key that is not known. */
function chooseAmong(scope: Scope, options: Value[], key: Value): Value {
  const id = scope.evaluator.world && options.length ? identityOf(key) : undefined;
  const choice = id && scope.evaluator.world?.choose(`[${id}] of ${options.length}`, options.length);
  return typeof choice === 'number' ? options[choice]! : oneOf(scope, options, [key]);
}

export function attribute(scope: Scope, node: GetAttribute): Value {
  const { evaluator } = scope;
  let value = evaluator.resolve(node, scope);
  if (!value) {
    const target = evaluate(node.target, scope);
    value = node.name ? access(scope, node, target, string(node.name)) : UNKNOWN;
  }
  if (!evaluator.world || value.kind !== 'unknown' || value.id !== undefined || scope.template) return value;
  // Whatever it is, one reference gives one value.
  const names = dottedNames(node);
  return names && !boundValue(scope, names[0]!) ? { ...value, id: evaluator.prefix + names.join('.') } : value;
}

export function splat(scope: Scope, node: Splat): Value {
  const target = evaluate(node.target, scope);
  const each = (item: Value, inner = scope): Value => evaluate(node.each, bind(inner, SPLAT_ITEM, item));
  const kind = kindOf(target);
  if (kind === 'null') return { kind: 'tuple', items: [] };
  const isSequence = kind === 'list' || kind === 'set' || kind === 'tuple';
  // Anything else counts as a list of one. For a map of objects that is never what was meant.
  const elementKinds =
    isSequence || target.kind === 'string' ? [] : elementTypes(typeOf(target)).map((type) => type.kind);
  const ofObjects = kind === 'map' || (kind === 'object' && elementKinds.every((inner) => inner === 'object'));
  if (ofObjects) {
    const inner = bind(scope, SPLATTED_MAP, target);
    // A map whose keys are unknown is taken to lack a key that is named like an attribute of its elements.
    const first = nodesAt(node.each, node.each.start).at(-2);
    const { value: element } = anyElement(scope, target);
    const isMeantForElements =
      target.kind === 'unknown' &&
      kind === 'map' &&
      first?.kind === 'attribute' &&
      element.kind !== 'null' &&
      (kindOf(element) === 'object' || (element.kind === 'unknown' && element.member));
    return { kind: 'tuple', items: [each(isMeantForElements ? { kind: 'map', entries: new Map() } : target, inner)] };
  }
  if (!isSequence && target.kind !== 'unknown') return { kind: 'tuple', items: [each(target)] };
  const known = isSequence ? expand(scope, target) : undefined;
  if (known && 'items' in known) return { kind: 'list', items: known.items.map((item) => each(item)) };
  const element = isSequence || kind === 'any' ? each(anyElement(scope, target).value, maybe(scope)) : each(target);
  const { id } = target as Unknown;
  return { ...resultOf(scope, { kind: 'list', element: ANY }, [target]), id: kind === 'any' ? id : undefined, element };
}
