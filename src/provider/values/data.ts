import { decode, ExtData } from '@msgpack/msgpack';
import type { DynamicValue } from '../protocol/messages.ts';
import { shapeOfType, type Shape } from './schema.ts';

/** A concrete Terraform value, from the wire or from the provider's memory. */
export type Data = { sensitive?: boolean } & (
  | { kind: 'null' | 'unknown' }
  /** `raw` is what could not be decoded. */
  | { kind: 'string' | 'number' | 'bool' | 'raw'; text: string }
  | { kind: 'list' | 'set'; items: Data[] }
  | { kind: 'object'; entries: Map<string, Data> }
);

/** What SDKv2 puts in a string's place while the value is unknown. */
export const unknownPlaceholder = '74D93920-ED26-11E3-AC10-0800200C9A66';

export function childrenOf(data: Data): [string, Data][] {
  if ('items' in data) return data.items.map((item, index) => [`[${index}]`, item]);
  return 'entries' in data ? [...data.entries] : [];
}

export const isWhollyKnown = (data: Data): boolean =>
  data.kind !== 'unknown' && childrenOf(data).every(([, child]) => isWhollyKnown(child));

/** The texts of the sensitive strings in a value. */
export function secretsIn(data: Data, isWithinSecret = false): string[] {
  const isSecret = isWithinSecret || !!data.sensitive;
  if (data.kind === 'string') return isSecret && data.text ? [data.text] : [];
  return childrenOf(data).flatMap(([, child]) => secretsIn(child, isSecret));
}

/** Makes a value of what a msgpack or JSON decoder gave. Only the schema tells a set from a list, or a long number from a string. */
export function dataOf(plain: unknown, shape?: Shape): Data {
  if (plain === null) return { kind: 'null' };
  if (plain instanceof ExtData) return { kind: 'unknown' };
  const sensitive = shape?.sensitive;
  if (Array.isArray(plain)) {
    if (plain[0] instanceof Uint8Array) return dataOf(plain[1], { ...shapeOfType(plain[0]), sensitive });
    const shapeAt = (index: number): Shape | undefined =>
      shape && 'element' in shape ? shape.element : shape?.kind === 'tuple' ? shape.elements[index] : undefined;
    return {
      kind: shape?.kind === 'set' ? 'set' : 'list',
      items: plain.map((item, index) => dataOf(item, shapeAt(index))),
      sensitive,
    };
  }
  if (typeof plain === 'object') {
    const entries = Object.entries(plain).map(
      ([name, item]) => [name, dataOf(item, memberShape(shape, name))] as const,
    );
    return { kind: 'object', entries: new Map(entries), sensitive };
  }
  const kind =
    typeof plain === 'boolean' ? 'bool' : typeof plain === 'string' && shape?.kind !== 'number' ? 'string' : 'number';
  return { kind, text: `${plain as string}`, sensitive };
}

export const memberShape = (shape: Shape | undefined, name: string): Shape | undefined =>
  shape?.kind === 'object' ? shape.attributes.get(name) : shape?.kind === 'map' ? shape.element : undefined;

const rawBytesShown = 4096;

/** What cannot be decoded is given raw. It is masked, as is a value without a schema, since any part may be a secret. */
export function decodeValue({ msgpack, json }: DynamicValue, shapeOf: () => Shape | undefined): Data {
  const bytes = Buffer.from((msgpack?.length ? msgpack : json) ?? []);
  try {
    const shape = shapeOf();
    const data = dataOf(msgpack?.length ? decode(bytes, { useBigInt64: true }) : JSON.parse(bytes.toString()), shape);
    return shape || data.kind === 'null' ? data : { ...data, sensitive: true };
  } catch {
    return { kind: 'raw', text: `${bytes.length} bytes: ${bytes.toString('hex', 0, rawBytesShown)}`, sensitive: true };
  }
}
