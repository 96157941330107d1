import type { DebugProtocol } from '@vscode/debugprotocol';
import type { Data } from '../../provider/values/data.ts';
import type { DelveConnection } from '../delve/connection.ts';

type Variable = Pick<DebugProtocol.Variable, 'value' | 'type' | 'variablesReference' | 'indexedVariables'>;

const wrapperType = /^\*?github\.com\/\S+\/(?:cty\.Value|tftypes\.Value|basetypes\.\w+Value)$/;
/** Delve gives a map's entry the type "key: value". */
export const goTypeOf = ({ type = '' }: Pick<Variable, 'type'>): string => type.replace(/^\w+: /, '');
export const isTerraformValue = (variable: Variable): boolean => wrapperType.test(goTypeOf(variable));

/** Each level of a value costs a request to Delve. */
const mostRequests = 300;
const mostItems = 64;

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The bytes of a string as Delve prints it, in Go's quoting. */
export function goStringBytes(quoted: string): Buffer {
  const pieces = quoted.slice(1, -1).matchAll(/\\x(\w\w)|\\u(\w{4})|\\U(\w{8})|\\(.)|([^\\]+)/gs);
  return Buffer.concat(
    [...pieces].map(([, byte, short, long, escaped = '', plain]) => {
      if (byte) return Buffer.from(byte, 'hex');
      const code = short ?? long;
      return Buffer.from(plain ?? (code ? String.fromCodePoint(parseInt(code, 16)) : (escapes[escaped] ?? escaped)));
    }),
  );
}

/** Reads a `cty.Value`, a `tftypes.Value` or one of the framework's `types.*` out of a paused process. */
export class GoValueReader {
  private requests = 0;

  constructor(private readonly delve: DelveConnection) {}

  async read(variable: Variable | undefined): Promise<Data> {
    if (!variable || this.requests >= mostRequests) return { kind: 'raw', text: '…' };
    const [type, { value }] = [goTypeOf(variable), variable];
    if (/(?:cty\.unknownType|tftypes\.unknown)$/.test(type)) return { kind: 'unknown' };
    if (type === 'string') return { kind: 'string', text: goStringBytes(value).toString() };
    if (type === 'bool') return { kind: 'bool', text: value };
    if (/^(?:u?int|float)\d*$/.test(type)) return { kind: 'number', text: value.replace(/ = .*/, '') };

    const children = await this.childrenOf(variable);
    const field = (...names: string[]): Variable | undefined => children.find(({ name }) => names.includes(name));
    if (/^(?:\*|interface |\w\S+\/attr\.Value(?:$|\())/.test(type))
      return children[0] ? this.read(children[0]) : { kind: 'null' };
    if (type.startsWith('[]')) return { kind: 'list', items: await this.readAll(children, variable) };
    if (type.startsWith('map[string]')) {
      const values = await this.readAll(children, variable);
      return {
        kind: 'object',
        entries: new Map(values.map((data, index) => [goStringBytes(children[index]?.name ?? '"…"').toString(), data])),
      };
    }
    if (/\/set\.Set\b/.test(type)) {
      const buckets = await this.readAll(await this.childrenOf(field('vals')));
      return { kind: 'set', items: buckets.flatMap((bucket) => ('items' in bucket ? bucket.items : bucket)) };
    }
    if (type === 'math/big.Float') return this.readFloat(field);
    if (type.endsWith('cty.marker')) return this.read(field('realV'));
    if (!isTerraformValue(variable)) return { kind: 'raw', text: value };

    const state = field('state')?.value ?? '';
    if (/Null|^0/.test(state)) return { kind: 'null' };
    return /Unknown|^1/.test(state) ? { kind: 'unknown' } : this.read(field('v', 'value', 'elements', 'attributes'));
  }

  private async readAll(children: Variable[], parent?: Variable): Promise<Data[]> {
    const items: Data[] = [];
    for (const child of children) items.push(await this.read(child));
    return (parent?.indexedVariables ?? 0) > items.length ? [...items, await this.read(undefined)] : items;
  }

  private async childrenOf(variable: Variable | undefined): Promise<DebugProtocol.Variable[]> {
    if (!variable?.variablesReference) return [];
    this.requests++;
    const { variablesReference, indexedVariables } = variable;
    const page = indexedVariables ? { filter: 'indexed', start: 0, count: Math.min(indexedVariables, mostItems) } : {};
    return (await this.delve.request('variables', { variablesReference, ...page })).variables;
  }

  /** A big.Float is 0.mant × 2^exp, with the least significant word first. */
  private async readFloat(field: (name: string) => Variable | undefined): Promise<Data> {
    const sign = field('neg')?.value === 'true' ? '-' : '';
    const form = field('form')?.value ?? '';
    if (!/finite|^1/.test(form)) return { kind: 'number', text: /inf|^2/.test(form) ? `${sign}Infinity` : '0' };
    const words = (await this.childrenOf(field('mant'))).map(({ value }) => BigInt(/^\d+/.exec(value)?.[0] ?? 0));
    const mantissa = words.reduceRight((high, word) => (high << 64n) | word, 0n);
    const exponent = parseInt(field('exp')?.value ?? '0');
    const shift = BigInt(64 * words.length - exponent);
    const isWhole = exponent > 0 && exponent < 1024 && (mantissa >> shift) << shift === mantissa;
    const top = Number(mantissa >> BigInt(64 * words.length - 64));
    return { kind: 'number', text: sign + String(isWhole ? mantissa >> shift : top * 2 ** (exponent - 64)) };
  }
}
