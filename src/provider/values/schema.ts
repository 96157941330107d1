import { isDeepStrictEqual } from 'node:util';
import type { Protocol } from '../handshake.ts';
import { decode, type SchemaAttribute, type SchemaBlock } from '../protocol/messages.ts';

export type Mode = 'provider' | 'resource' | 'data' | 'ephemeral';

/** A value's type, with what the schema says of the attribute that holds it. */
export type Shape = { sensitive?: boolean; computed?: boolean; writeOnly?: boolean } & (
  | { kind: 'string' | 'number' | 'bool' | 'dynamic' }
  | { kind: 'list' | 'set' | 'map'; element: Shape }
  | { kind: 'tuple'; elements: Shape[] }
  /** A block or a nested attribute has a schema for each member. A plain object type has none. */
  | { kind: 'object'; attributes: Map<string, Shape>; hasSchema?: boolean }
);

/** Reads go-cty's JSON notation for types, such as `["list","string"]`. */
export function shapeOfType(json: Uint8Array): Shape {
  const read = (type: unknown): Shape => {
    if (typeof type === 'string') return { kind: type as 'string' };
    const [kind, inner] = type as [string, unknown];
    if (kind === 'tuple') return { kind, elements: (inner as unknown[]).map(read) };
    if (kind !== 'object') return { kind: kind as 'list', element: read(inner) };
    return { kind, attributes: new Map(Object.entries(inner as object).map(([name, each]) => [name, read(each)])) };
  };
  return read(JSON.parse(Buffer.from(json).toString()));
}

function nest(element: Shape, nesting: number): Shape {
  const kind = ({ 2: 'list', 3: 'set', 4: 'map' } as const)[nesting];
  return kind ? { kind, element } : element;
}

function shapeOfAttribute({ type, nested, sensitive, computed, writeOnly }: SchemaAttribute): Shape {
  const shape = nested ? nest(shapeOfBlock(nested), nested.nesting) : shapeOfType(type);
  return { ...shape, sensitive, computed, writeOnly };
}

function shapeOfBlock({ attributes = [], blocks = [] }: Partial<SchemaBlock> = {}): Shape {
  const members = [
    ...attributes.map((attribute) => [attribute.name, shapeOfAttribute(attribute)] as const),
    ...blocks.map(({ name, block, nesting }) => [name, nest(shapeOfBlock(block ?? {}), nesting)] as const),
  ];
  return { kind: 'object', attributes: new Map(members), hasSchema: true };
}

/** A provider's schemas. Each is decoded when it is first needed: AWS has thousands. */
export class Schemas {
  /** Whether each process must be asked for its schema before anything else. */
  readonly isAskedFirst: boolean;
  private readonly encoded: Record<Mode, Record<string, Uint8Array>>;
  private readonly shapes = new Map<Uint8Array, Shape>();

  constructor(
    bytes: Buffer,
    private readonly protocol: Protocol,
  ) {
    const { provider, resources, dataSources, ephemerals, capabilities } = decode('Schemas', bytes);
    this.encoded = { provider: { '': provider }, resource: resources, data: dataSources, ephemeral: ephemerals };
    this.isAskedFirst = !capabilities?.schemaOptional;
  }

  /** Go writes maps in any order, so equal schemas may have different bytes. */
  equals(other: Schemas): boolean {
    return (
      this.protocol === other.protocol &&
      this.isAskedFirst === other.isAskedFirst &&
      isDeepStrictEqual(this.encoded, other.encoded)
    );
  }

  get typeNames(): Set<string> {
    return new Set(Object.values(this.encoded).flatMap(Object.keys));
  }

  shapeOf(mode: Mode, typeName = ''): Shape | undefined {
    const encoded = this.encoded[mode][typeName];
    if (encoded && !this.shapes.has(encoded)) {
      this.shapes.set(encoded, shapeOfBlock(decode(`Schema${this.protocol}`, Buffer.from(encoded)).block ?? {}));
    }
    return encoded && this.shapes.get(encoded);
  }
}
