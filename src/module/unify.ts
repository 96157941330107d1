import { ANY, STRING, type Type } from './types.ts';
import { elementTypes } from './value.ts';

/** The one type that Terraform gives the elements of a `list(any)` or `map(any)`, if there is one. */
export function unify(all: Type[]): Type | undefined {
  const types = all.filter(({ kind }) => kind !== 'any');
  const [first] = types;
  if (!first) return ANY;
  const are = (...kinds: Type['kind'][]): boolean => types.every(({ kind }) => kinds.includes(kind));
  const collection = (kind: 'list' | 'set' | 'map'): Type | undefined => {
    const element = unify(types.flatMap(elementTypes));
    return element && { kind, element };
  };
  if (are('string', 'number', 'bool')) {
    // Only a string can hold both a number and a bool, and an unknown element may be that string.
    if (types.some(({ kind }) => kind === 'string')) return STRING;
    return types.length < all.length ? ANY : are(first.kind) ? first : undefined;
  }
  if (
    first.kind === 'tuple' &&
    types.every((type) => type.kind === 'tuple' && type.elements.length === first.elements.length)
  ) {
    const elements = first.elements.map((_, index) => unify(types.map((type) => elementTypes(type)[index]!)));
    return elements.every((element) => element !== undefined) ? { kind: 'tuple', elements } : undefined;
  }
  if (are('tuple', 'list', 'set')) return collection(are('set') ? 'set' : 'list');
  if (!are('object', 'map')) return undefined;
  const objects = types.filter((type) => type.kind === 'object');
  const names = [...(objects[0]?.attributes.keys() ?? [])];
  const isAlike = objects.every(
    ({ attributes }) => attributes.size === names.length && names.every((name) => attributes.has(name)),
  );
  if (!are('object') || !isAlike) return collection('map');
  const attributes = new Map<string, { type: Type }>();
  for (const name of names) {
    const type = unify(objects.map((object) => object.attributes.get(name)!.type));
    if (!type) return undefined;
    attributes.set(name, { type });
  }
  return { kind: 'object', attributes };
}
